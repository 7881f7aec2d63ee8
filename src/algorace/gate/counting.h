// Judges what does not drift: instructions, allocations and peak memory.
#pragma once

#include <optional>

#include "algorace/gate/verdict.h"
#include "algorace/measure/rounds.h"

namespace algorace {

// A ratio needs positive amounts, so no allocation at all counts as this many per iteration.
inline constexpr double kAllocationsForNone = 5e-5;

// Sets the finding's counts as they stand, and returns the rounds that could still change them.
// Most such amounts repeat, and then pass after a round or two. But they can also vary, as with
// random input, so nothing fails without the Mann-Whitney test.
std::optional<Request> JudgeCounts(const SampleTable& table, const Metrics& metrics,
                                   const Stakes& stakes, Finding& finding);

}  // namespace algorace
