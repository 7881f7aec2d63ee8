// Explains a gate's worst regressions. It runs both sides once more under Callgrind, and lists the
// functions whose instruction counts changed most.
//
//   PutWorstFirst(result.findings);
//   ExplainWorst(comparisons, /*seconds=*/20, result);
#pragma once

#include "algorace/decide/verdict.h"
#include "algorace/measure/rounds.h"

namespace algorace {

// Adds an explanation to the first few findings that are slower or heavier, within `seconds`. It
// does nothing without Valgrind, and never changes a verdict.
void ExplainWorst(const std::vector<Comparison>& comparisons, double seconds, GateResult& result);

}  // namespace algorace
