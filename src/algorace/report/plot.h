// SVG pictures that work inline or as files, in light and dark. A variant keeps its colour and
// its marker in all pictures of a problem.
#pragma once

#include <string>

#include "algorace/race/results.h"

namespace algorace {

// Time per item against size on one workload, log-log, with intervals.
std::string TimePlot(const RacedProblem& problem, const std::string& workload);

// Speed-ups in one race, as bars on a log scale, with intervals.
std::string SpeedupPlot(const RacedProblem& problem, const RaceResult& race);

}  // namespace algorace
