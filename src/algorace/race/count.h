#pragma once

#include <cstdint>
#include <vector>

#include "algorace/race/worker.h"
#include "algorace/suite/callgrind.h"

namespace algorace {

// Runs the turns in a worker under Callgrind. A count's iterations are its turn's items. Throws
// Error if that fails.
std::vector<Count> CountTurns(Worker worker, const std::vector<Turn>& turns, uint64_t seed);

// How far one call, with its preparation, raises the resident memory of a fresh worker.
double PeakOfOneCall(const Worker& worker, Turn turn, uint64_t seed);

}  // namespace algorace
