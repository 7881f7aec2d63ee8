// Searches a clone's history for the commit that made something slower, or made it fail.
//
//   const GateResult result = Bisect(git, good.id, bad.id, rules, gate_two_commits);
//   if (result.bisection->named) Blame(*result.head_commit);
#pragma once

#include <functional>
#include <string>

#include "algorace/decide/rules.h"
#include "algorace/git/git.h"

namespace algorace {

// Gates two commits, given by their ids, and sets base_commit and head_commit in the result.
using GateCommits =
    std::function<GateResult(const std::string& base, const std::string& head, const GateRules&)>;

// Returns the verdict on the narrowest range that still got slower, or on the two ends if nothing
// did. `good` is an ancestor of `bad`.
GateResult Bisect(const Git& git, const std::string& good, const std::string& bad, GateRules rules,
                  const GateCommits& gate);

}  // namespace algorace
