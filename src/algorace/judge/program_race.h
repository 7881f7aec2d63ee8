#pragma once

#include <vector>

#include "algorace/base/progress.h"
#include "algorace/judge/program.h"
#include "algorace/race/races.h"

namespace algorace {

// Checks the programs, then races them as whole processes beside `algorace solve`, which is the
// baseline unless the rules name another.
RacedProblem RacePrograms(const Problem& problem, const std::vector<Program>& programs,
                          const RaceRules& rules, const Progress& progress);

}  // namespace algorace
