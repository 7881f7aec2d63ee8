// Explains a gate's worst regressions. It profiles both sides, names the cause, and lists the
// project's functions whose cost changed most.
//
//   PutWorstFirst(result.findings);
//   ExplainWorst(comparisons, rules, result);
#pragma once

#include <vector>

#include "algorace/decide/rules.h"
#include "algorace/decide/verdict.h"
#include "algorace/measure/rounds.h"

namespace algorace {

// Adds an explanation to the first few findings that are slower or heavier, within the time that
// the rules allow for it. It never changes a verdict.
void ExplainWorst(const std::vector<Comparison>& comparisons, const GateRules& rules,
                  GateResult& result);

}  // namespace algorace
