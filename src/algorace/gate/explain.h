#pragma once

#include "algorace/decide/verdict.h"
#include "algorace/measure/rounds.h"

namespace algorace {

// Counts the worst regressions once more, for up to so many seconds, to say what has changed.
void ExplainWorst(const std::vector<Comparison>& comparisons, double seconds,
                  const Progress& progress, GateResult& result);

}  // namespace algorace
