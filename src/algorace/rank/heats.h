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

// A race whose entrants need no checking first, with a sampler for each heat.
struct Roster {
  RaceResult race;
  std::vector<Sampler> samplers{};
};

// An entrant that fails anywhere is disqualified.
RaceResult RunRoster(Roster roster, const Metrics& metrics, const Invocation& invocation,
                     const Progress& progress);

// Times each heat with its sampler. Their rounds alternate, so that each sees all that the machine
// does in the meantime. The first call sets `comparisons`, to the pairs of runners in all heats.
void TimeHeats(RaceResult& race, std::span<Heat> heats, const std::vector<Sampler>& samplers,
               const Progress& progress);

}  // namespace algorace
