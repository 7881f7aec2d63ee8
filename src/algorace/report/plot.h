// Draws SVG plots that work inline or as files, in light and dark themes. A variant has the same
// colour and marker in all plots of a problem.
//
//   const std::string svg = TimePlot(race, Sweeps(race)[0]);
#pragma once

#include <string>

#include "algorace/decide/standings.h"

namespace algorace {

// A log-log plot of time per item against size on one workload, with confidence intervals. A
// variant that is far slower than the rest goes off the top of the scale.
std::string TimePlot(const RaceResult& race, const Sweep& sweep);

// A log-log plot of instructions against size. They are divided by the size unless most variants
// are sublinear. With `worst`, each variant is shown on its worst pattern. Returns an empty string
// if there is nothing to show.
std::string GrowthPlot(const RaceResult& race, const std::string& workload, bool worst);

// The speed-ups in one heat, as bars from zero, with confidence intervals.
std::string SpeedupPlot(const RaceResult& race, const Heat& heat);

}  // namespace algorace
