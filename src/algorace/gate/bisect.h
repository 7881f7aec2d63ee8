// Searches a clone's history for the commit that made something slower, or made it fail.
#pragma once

#include <functional>
#include <string>

#include "algorace/decide/rules.h"
#include "algorace/git/git.h"

namespace algorace {

// Gates two commits by their ids, and names both in the result.
using GateCommits =
    std::function<GateResult(const std::string& base, const std::string& head, const GateRules&)>;

// The verdict on the narrowest range that still got slower, or on the two ends if nothing did.
GateResult Bisect(const Git& git, const std::string& good, const std::string& bad, GateRules rules,
                  const GateCommits& gate);

}  // namespace algorace
