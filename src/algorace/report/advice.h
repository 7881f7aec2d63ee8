// Writes the recommendation that opens a design note.
//
//   Advice(race, Sweeps(race)[0])  // "On random, use std from size 16 to 256; radix at size 4096."
#pragma once

#include <string>

#include "algorace/decide/standings.h"

namespace algorace {

// Which variant to use at which sizes of a workload, and what speaks against it.
std::string Advice(const RaceResult& race, const Sweep& sweep);

}  // namespace algorace
