// Checks and races contestants' programs on generated cases of a contest problem. Both functions
// throw Error if a program cannot be started.
//
//   const RaceResult result = RacePrograms(problem, programs, rules, invocation);
#pragma once

#include <cstdint>
#include <vector>

#include "algorace/judge/judge.h"
#include "algorace/rank/functions.h"
#include "algorace/rank/programs.h"

namespace algorace {

// Checks the programs from index `first` on with cases of these sizes, shrinks any input on which
// one fails, and records the failures in `race`.
void CheckPrograms(const Problem& problem, Range sizes, uint64_t seed, size_t first,
                   ProgramRace& race);

// Checks the programs, then races them beside `algorace solve`, which is the baseline unless the
// rules name another.
RaceResult RacePrograms(const Problem& problem, std::vector<Program> programs,
                        const RaceRules& rules, const Invocation& invocation);

}  // namespace algorace
