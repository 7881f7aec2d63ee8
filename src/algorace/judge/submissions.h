// Gives contest programs the cases of one of our problems.
#pragma once

#include <cstdint>
#include <vector>

#include "algorace/judge/judge.h"
#include "algorace/rank/functions.h"
#include "algorace/rank/programs.h"

namespace algorace {

// Both throw Error if a command cannot be started.

// Checks the programs from `first` on, on cases of these sizes, and shrinks what one fails on.
void CheckPrograms(const Problem& problem, Range sizes, uint64_t seed, size_t first,
                   ProgramRace& race, const Progress& progress);

// Checks the programs, then races them beside `algorace solve`, which is the baseline unless the
// rules name another.
RaceResult RacePrograms(const Problem& problem, std::vector<Program> programs,
                        const RaceRules& rules, const Invocation& invocation,
                        const Progress& progress);

}  // namespace algorace
