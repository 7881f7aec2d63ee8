// Checking and timing both use an input more than once. These functions detect the two ways in
// which that misleads: a variant changes the shared input, or it caches its answers.
//
//   RequireOwnInputs(problem, {0, 1}, make_input, activity);
//   const bool caches = CachingSpeedup([&] { return TimeNewInputs() / TimeThemAgain(); }) > 0;
#pragma once

#include <functional>
#include <vector>

#include "algorace/check/activity.h"
#include "algorace/check/problem.h"

namespace algorace {

// Throws Misuse if one of the variants changes what another sees of an input, as when copies share
// a buffer. Each call of `make` must generate the same input again.
void RequireOwnInputs(const Problem& problem, const std::vector<size_t>& variants,
                      const std::function<Case()>& make, Activity& activity);

// How many times faster a variant is on inputs that it has seen before, or 0 unless every trial
// shows a large speedup. A trial returns the time on new inputs, divided by the time of a second
// pass over them.
double CachingSpeedup(const std::function<double()>& trial);

}  // namespace algorace
