// Ranks the benchmarks of an executable as it is.
#pragma once

#include "algorace/os/pattern.h"
#include "algorace/rank/roster.h"
#include "algorace/subjects/benchmark/suite.h"

namespace algorace {

// What a name such as BM_Find/ascii/4096/2/real_time says.
struct NameParts {
  std::string family;      // BM_Find/ascii, which is a variant.
  uint64_t size = 0;       // The first numeric argument,
  std::string workload{};  // and any others, with the number of threads.
};

NameParts SplitName(const std::string& name);

// A race for each text that `group` captures in the names, and one for the rest. The suite outlives
// them. A tight budget, in seconds, makes the samples shorter. Throws Error if no benchmark is
// selected.
std::vector<Roster> RostersOfSuite(Suite& suite, const std::string& filter,
                                   const std::optional<Pattern>& group,
                                   std::optional<double> budget);

}  // namespace algorace
