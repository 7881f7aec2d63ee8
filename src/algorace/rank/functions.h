// Checks the variants of one problem, and then races those that passed.
//
//   const RaceRules rules = {.workloads = {"random"}, .sizes = {16, 256}, .baseline = "std"};
//   const RaceResult race = RunRace(workers, rules);
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "algorace/decide/results.h"
#include "algorace/measure/metrics.h"
#include "algorace/subjects/function/worker.h"

namespace algorace {

struct RaceRules {
  std::vector<Heat> Heats() const;  // One for each workload and size, with no sides yet.

  std::vector<std::string> variants{};  // All, if none is named. The baseline always takes part.
  std::vector<std::string> workloads{};
  std::vector<uint64_t> sizes{};  // Ascending.
  std::string baseline{};         // A variant of the first worker.
  uint64_t seed = 1;
  Metrics metrics{};
  bool patterns = false;                        // Whether to also try patterned inputs.
  std::vector<std::string> skipped_patterns{};  // Beside those that the problem skips itself.
  bool strict = false;  // Whether the worst pattern must also stay within the declared bound.
  bool growth = false;  // Whether to measure orders of growth.
  bool settles_early = false;
  bool why = false;  // Whether to find the cause of each gap.
};

// There is a worker for each toolchain, and all their variants meet in the same rounds.
RaceResult RunRace(const std::vector<Worker>& workers, const RaceRules& rules);

// A variant's name in the results, which tells toolchains apart.
std::string EntrantName(const Worker& worker, const std::string& variant);

}  // namespace algorace
