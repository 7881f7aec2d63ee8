// Races programs as whole processes, by the wall clock, on one core.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "algorace/os/process.h"
#include "algorace/rank/results.h"

namespace algorace {

// Runs one of the variants on a race's input, and checks its answer. If it fails, this sets the
// variant's `failure`.
using Runner = std::function<Outcome(size_t variant, int core)>;

// Adds a race in which every variant that has not failed takes part.
RaceResult& AddRace(RacedProblem& results, const std::string& workload, uint64_t size);

void TimeProcesses(RacedProblem& results, RaceResult& race, const Runner& run);

// Takes the times from those who failed in the end, and gives the others their start-up times:
// the least of their medians in these races.
void Conclude(RacedProblem& results, const std::vector<RaceResult>& startups);

}  // namespace algorace
