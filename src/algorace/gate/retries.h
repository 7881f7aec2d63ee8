#pragma once

#include "algorace/measure/rounds.h"

namespace algorace {

// Gives BASE several tries, since its failure would excuse HEAD from being compared. Two sides that
// fail at once may want the same file or port, so they are tried in turn. Throws Error if counting
// fails, since the subject has run by itself.
Sampler WithRetries(Sampler sampler, std::string name);

}  // namespace algorace
