// Holds a variant to the steps that it declares, for `verify --growth`: its instructions per step
// may not keep rising with the size.
//
//   const std::optional<Series> rates = InstructionsPerStep(worker, variant, seed);
//   if (rates && !KeepsItsSteps(*rates)) Fail();
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "algorace/subjects/function/worker.h"

namespace algorace {

// On the workload where they rise most from the first size to the last. There are none if the
// variant declares too many steps to be counted at two sizes. Throws Error if counting fails.
std::optional<Series> InstructionsPerStep(const Worker& worker, size_t variant, uint64_t seed);

// Whether they less than doubled. This finds a wrong power, not a logarithmic factor.
bool KeepsItsSteps(const Series& rates);

}  // namespace algorace
