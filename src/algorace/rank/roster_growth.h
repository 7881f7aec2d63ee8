// Measures the orders of growth of commands or of a suite's families, and holds them to --at-most.
//
//   CountRosterGrowth(roster.race, roster.subjects, limit, deadline);
//   SetRosterGrowth(roster.race, limit);
#pragma once

#include <optional>
#include <vector>

#include "algorace/decide/results.h"
#include "algorace/growth/declared.h"
#include "algorace/measure/subject.h"

namespace algorace {

// Counts the entrants' instructions from the smallest size up. An entrant is skipped at the sizes
// that would take too many, which goes by counts alone, so a busy machine gives the same result.
// There is a subject for each heat. Throws Stopped at the deadline.
void CountRosterGrowth(RaceResult& race, const std::vector<SharedSubject>& subjects,
                       const std::optional<Bound>& limit, double deadline);

// Sets each entrant's growth from those counts and, given a limit, its breach or why it is
// undecided.
void SetRosterGrowth(RaceResult& race, const std::optional<Bound>& limit);

}  // namespace algorace
