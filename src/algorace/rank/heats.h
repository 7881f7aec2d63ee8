// Times the heats of a race, whatever its entrants are.
//
//   TimeHeats(race, race.heats, subjects);
//   for (const auto& [entrant, failure] : FailuresIn(race)) Disqualify(race, entrant, failure, {});
#pragma once

#include <map>
#include <span>
#include <vector>

#include "algorace/decide/results.h"
#include "algorace/measure/rounds.h"

namespace algorace {

// Times each heat with its subject. The heats' rounds alternate, so that each is spread over the
// whole run and its drift. The first call sets `race.comparisons` to the number of pairs of runners
// in all heats.
void TimeHeats(RaceResult& race, std::span<Heat> heats, const std::vector<SharedSubject>& subjects);

// The two halves of TimeHeats, for callers that run the rounds themselves. `number` tells this race
// from others whose rounds are taken together with its own.
std::vector<Comparison> HeatComparisons(RaceResult& race, std::span<Heat> heats,
                                        const std::vector<SharedSubject>& subjects, size_t number);
void ShortenTimes(std::span<Heat> heats);

// The entrants that failed in some heat while they were measured, with the size in `where`.
std::map<size_t, Failure> FailuresIn(const RaceResult& race);

// Takes an entrant out of all heats, with its samples. Speed-ups need a baseline that ran, so if
// this entrant was the baseline, the first remaining one takes its place.
void Disqualify(RaceResult& race, size_t entrant, const Failure& failure,
                const Invocation& invocation);

}  // namespace algorace
