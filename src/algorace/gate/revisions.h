// The gate on two git revisions, and the search for the commit between two that got slower.
// Both work on the clone around the current folder, and change nothing in it.
#pragma once

#include <optional>
#include <string>

#include "algorace/gate/gate.h"
#include "algorace/revision/builder.h"

namespace algorace {

// Without `head`, that side is the working tree.
GateResult GateRevisions(const std::string& base, const std::optional<std::string>& head,
                         const Recipe& recipe, GateRules rules, const GateListener& listener);

// The verdict on the narrowest range that still got slower, or on the two ends if nothing did.
GateResult BisectRevisions(const std::string& good, const std::string& bad, const Recipe& recipe,
                           const GateRules& rules, const GateListener& listener);

}  // namespace algorace
