#pragma once

#include <string>
#include <utility>
#include <vector>

#include "algorace/decide/verdict.h"

namespace algorace {

// One verdict from those of several jobs, each with the name of its file. A shard that none of them
// has is inconclusive, whatever --allow-inconclusive said. Throws Error for a bisection.
GateResult Merge(const std::vector<std::pair<std::string, GateResult>>& jobs);

}  // namespace algorace
