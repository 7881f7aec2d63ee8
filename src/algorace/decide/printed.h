// The verdict on one row of a program that times itself, as a pure function of its values.
//
// A run of such a program may take seconds, so there are few pairs. The Mann-Whitney test needs
// about half as many as the sign test, and like it assumes nothing about the shape of the noise. It
// is made at a series of planned looks (a group sequential test). A machine that drifts weakens it,
// so the sequential sign test on the pairs' ratios may decide in its place.
//
//   const Decision decision = DecidePrinted(ByName(table)[0], error_rate, blank);
#pragma once

#include "algorace/decide/decision.h"
#include "algorace/measure/printed.h"

namespace algorace {

// `blank` supplies the name, the threshold and whether higher is better. The request's
// `seconds_ahead` is in rounds, since a row does not know how long its program runs.
Decision DecidePrinted(const PrintedBenchmark& benchmark, double error_rate, const Finding& blank);

}  // namespace algorace
