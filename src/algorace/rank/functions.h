// Checks the variants of one problem, then races those that passed.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "algorace/base/progress.h"
#include "algorace/decide/results.h"
#include "algorace/measure/metrics.h"
#include "algorace/subjects/function/worker.h"

namespace algorace {

struct RaceRules {
  std::vector<Heat> Heats() const;  // With no sides yet.

  std::vector<std::string> variants{};  // All, if none is named. The baseline always takes part.
  std::vector<std::string> workloads{};
  std::vector<uint64_t> sizes{};  // Ascending.
  std::string baseline{};         // A variant of the first worker.
  uint64_t seed = 1;
  Metrics metrics{};
  bool patterns = false;                        // Whether to screen them.
  std::vector<std::string> skipped_patterns{};  // Beside those that the problem skips itself.
  bool strict = false;  // The worst order then has to keep the declared bound too.
  bool growth = false;
  bool settles_early = false;
};

// There is a worker for each toolchain, and all their variants meet in the same rounds.
RaceResult RunRace(const std::vector<Worker>& workers, const RaceRules& rules,
                   const Progress& progress);

// A variant's name in the results, which tells toolchains apart.
std::string EntrantName(const Worker& worker, const std::string& variant);

}  // namespace algorace
