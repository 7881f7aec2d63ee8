#pragma once

#include "algorace/race/problem.h"

namespace algorace {

inline constexpr const char* kNoFlagsOnRecord = "(flags not on record)";

// Gives the variants that do not know their compiler flags those that this executable has on
// record. algorace::algorace has its users compiled with -frecord-gcc-switches for that.
Problem WithRecordedFlags(Problem problem);

}  // namespace algorace
