// Says why something got slower.
#pragma once

#include "algorace/gate/verdict.h"
#include "algorace/suite/dump.h"

namespace algorace {

Explanation Explain(const Count& base, const Count& head);

}  // namespace algorace
