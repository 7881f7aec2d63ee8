// Implements --why: profiles the entrants of a race that has been timed, and names the cause of
// each one's gap to the leader.
//
//   TimeHeats(race, race.heats, subjects);
//   ExplainGaps(race, subjects);
#pragma once

#include <vector>

#include "algorace/decide/results.h"
#include "algorace/measure/subject.h"

namespace algorace {

// Fills in the entrants' diagnoses and the race's cache sizes. There is a subject for each heat.
void ExplainGaps(RaceResult& race, const std::vector<SharedSubject>& subjects);

// Whether a side's calls are short enough to be run again under Valgrind, in a few seconds.
bool IsQuickToProfile(const Side& side);

}  // namespace algorace
