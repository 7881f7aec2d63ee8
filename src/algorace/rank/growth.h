// Finds how each variant grows, at worst too, and holds it to what it declares.
#pragma once

#include <map>
#include <set>

#include "algorace/base/progress.h"
#include "algorace/decide/results.h"
#include "algorace/subjects/function/worker.h"

namespace algorace {

struct Grower {
  const Worker* worker;
  size_t entrant;
  size_t variant;
  std::set<size_t> left_out{};  // Patterns.
};

struct GrowthRules {
  std::vector<std::string> workloads;
  uint64_t top = 0;  // The largest size that is raced.
  uint64_t seed = 1;
  bool strict = false;
};

// Sets each entrant's growth and breach. Counting goes to larger sizes than the checks did, so it
// may meet new faults; those are returned, by entrant. Throws Error if Valgrind cannot run the
// variants.
std::map<size_t, Counterexample> MeasureGrowth(const std::vector<Grower>& growers,
                                               const GrowthRules& rules, RaceResult& race,
                                               const Progress& progress);

}  // namespace algorace
