// Measures each variant's order of growth, on its workloads and on their worst patterns, and checks
// it against the declared complexity.
//
//   const std::vector<GrowthTarget> growers = {{.worker = &worker, .entrant = 0, .variant = 0}};
//   const auto faults = MeasureGrowth(growers, {.workloads = {"random"}}, race);
#pragma once

#include <map>
#include <set>

#include "algorace/decide/results.h"
#include "algorace/subjects/function/worker.h"

namespace algorace {

// A variant whose growth is to be measured.
struct GrowthTarget {
  const Worker* worker;
  size_t entrant;               // Its index in the race.
  size_t variant;               // Its index in the worker's problem.
  std::set<size_t> left_out{};  // The patterned workloads not to count.
};

struct GrowthRules {
  std::vector<std::string> workloads;
  uint64_t top = 0;  // The largest size that is raced.
  uint64_t seed = 1;
  bool strict = false;  // Whether the worst pattern must also stay within the declared bound.
};

// Throws Error if a variant declares its complexity with a name that the problem does not have.
void RequireKnownNames(const Problem& problem);

// Sets each entrant's growth and breach. Counting goes to larger sizes than the checks did, so it
// may meet new faults; those are returned, by entrant. Throws Error if Valgrind cannot run the
// variants.
std::map<size_t, Counterexample> MeasureGrowth(const std::vector<GrowthTarget>& growers,
                                               const GrowthRules& rules, RaceResult& race);

}  // namespace algorace
