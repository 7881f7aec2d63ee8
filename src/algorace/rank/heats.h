// Fills the heats of a race, whatever its entrants are.
#pragma once

#include <span>
#include <vector>

#include "algorace/measure/rounds.h"
#include "algorace/rank/results.h"

namespace algorace {

// Takes an entrant out of all heats, with its samples. Speed-ups need a baseline that ran, so if
// this was it, the first that is left takes its place.
void Disqualify(RaceResult& race, size_t entrant, const Failure& failure,
                const Invocation& invocation);

// Times each heat with its sampler. Their rounds alternate, so that each sees all that the machine
// does in the meantime. The first call sets `comparisons`, to the pairs of runners in all heats.
void TimeHeats(RaceResult& race, std::span<Heat> heats, const std::vector<Sampler>& samplers,
               const Progress& progress);

// Its two halves, for those who run the rounds themselves.
std::vector<Comparison> HeatComparisons(RaceResult& race, std::span<Heat> heats,
                                        const std::vector<Sampler>& samplers);
void ShortenTimes(std::span<Heat> heats);

}  // namespace algorace
