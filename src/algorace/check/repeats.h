// Checking and timing both hand an input out more than once. These find where that misleads.
#pragma once

#include <functional>
#include <vector>

#include "algorace/check/activity.h"
#include "algorace/check/problem.h"

namespace algorace {

// Throws Misuse if one of the variants changes what another sees of an input, as when copies share
// a buffer. `make` gives the same input anew.
void RequireOwnInputs(const Problem& problem, const std::vector<size_t>& variants,
                      const std::function<Case()>& make, Activity& activity);

// How many times faster a variant is on inputs that it has met, if that is plainly so, or else 0.
// Each trial gives its seconds on new inputs over those on the same again.
double RecallFactor(const std::function<double()>& trial);

}  // namespace algorace
