#pragma once

#include <cstdint>
#include <vector>

#include "algorace/race/worker.h"
#include "algorace/suite/callgrind.h"

namespace algorace {

// Runs the turns in a worker under Callgrind. A count's iterations are its turn's items. Throws
// Error if that fails.
std::vector<Count> CountTurns(Worker worker, const std::vector<Turn>& turns, uint64_t seed);

}  // namespace algorace
