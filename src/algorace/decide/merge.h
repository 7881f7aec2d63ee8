// Merges the verdicts of several CI jobs, such as the shards of one gate, into one.
//
//   const GateResult all = Merge({{"shard1.json", first}, {"shard2.json", second}});
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "algorace/decide/verdict.h"

namespace algorace {

// Each job comes with the name of its file, and there must be at least one. A missing shard is
// inconclusive, even with --allow-inconclusive. Throws Error for a bisection.
GateResult Merge(const std::vector<std::pair<std::string, GateResult>>& jobs);

}  // namespace algorace
