// SVG pictures that work inline or as files, in light and dark. An entrant keeps its colour and
// its marker in all pictures of a contest.
#pragma once

#include <string>

#include "algorace/race/results.h"

namespace algorace {

// Time per item against size on one workload, log-log, with intervals.
std::string TimePlot(const Contest& contest, const std::string& workload);

// Speed-ups in one race, as bars on a log scale, with intervals.
std::string SpeedupPlot(const Contest& contest, const Race& race);

}  // namespace algorace
