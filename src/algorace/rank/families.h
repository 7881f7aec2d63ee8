// Enters the benchmarks of an unmodified Google Benchmark executable in races. Each family of
// benchmarks is an entrant, and those with the same arguments meet in a heat.
//
//   std::vector<Roster> rosters = RostersOfSuite(suite, "BM_Find", std::nullopt, std::nullopt);
#pragma once

#include "algorace/os/pattern.h"
#include "algorace/rank/roster.h"
#include "algorace/subjects/benchmark/suite.h"

namespace algorace {

// The parts of a name such as BM_Find/ascii/4096/2/real_time.
struct NameParts {
  std::string family;      // BM_Find/ascii, which is ranked as one variant.
  uint64_t size = 0;       // The first numeric argument.
  std::string workload{};  // Any other numeric arguments, and the number of threads.
};

NameParts SplitName(const std::string& name);

// Makes a race for each text that `group` captures in the names, and one for the rest. The suite
// must outlive the rosters. A tight budget, in seconds, makes the samples shorter. Throws Error if
// no benchmark is selected.
std::vector<Roster> RostersOfSuite(Suite& suite, const std::string& filter,
                                   const std::optional<Pattern>& group,
                                   std::optional<double> budget);

}  // namespace algorace
