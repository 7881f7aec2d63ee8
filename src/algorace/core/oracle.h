#pragma once

#include <cstddef>
#include <optional>

#include "algorace/core/problem.h"

namespace algorace {

// Past this many steps, a variant is too slow to check or to check with.
inline constexpr double kCheckedSteps = 1e7;

// The variant whose answer shows that `variant` is wrong on this input, if any. That is the
// reference if it takes at most `reference_steps`, or else the baseline. Where one of those two
// has nobody above it, it stands as long as one other variant agrees with it.
std::optional<size_t> Refute(const Problem& problem, size_t variant, const Case& input,
                             double reference_steps = kCheckedSteps);

}  // namespace algorace
