// Checks a variant against the number of steps that it declares, for `verify --growth`. Its
// instructions per step must not keep rising with the size.
//
//   const std::optional<Series> rates = InstructionsPerStep(worker, variant, seed);
//   if (rates && !KeepsItsSteps(*rates)) Fail();
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "algorace/subjects/function/worker.h"

namespace algorace {

// The instructions per declared step, on the workload where they rise most from the first size to
// the last. Returns nullopt if the variant declares too many steps to be counted at two sizes.
// Throws Error if counting fails.
std::optional<Series> InstructionsPerStep(const Worker& worker, size_t variant, uint64_t seed);

// Whether the instructions per step less than doubled. This finds a wrong power, but not a
// logarithmic factor.
bool KeepsItsSteps(const Series& rates);

}  // namespace algorace
