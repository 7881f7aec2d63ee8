// SVG pictures that work inline or as files, in light and dark. A variant keeps its colour and
// its marker in all pictures of a problem.
#pragma once

#include <string>

#include "algorace/decide/standings.h"

namespace algorace {

// Time per item against size on one workload, log-log, with intervals. What is far slower than the
// rest leaves the picture at the top.
std::string TimePlot(const RaceResult& race, const Sweep& sweep);

// Instructions against size, over the size unless most variants are below linear. With `worst`,
// each is on its worst pattern. Empty if there is nothing to show.
std::string GrowthPlot(const RaceResult& race, const std::string& workload, bool worst);

// Speed-ups in one race, as bars from zero, with intervals.
std::string SpeedupPlot(const RaceResult& race, const Heat& heat);

}  // namespace algorace
