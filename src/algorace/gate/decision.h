// The verdict on one subject, as a pure function of its samples.
#pragma once

#include <optional>

#include "algorace/gate/verdict.h"
#include "algorace/measure/rounds.h"

namespace algorace {

// Fills in a finding that has its name and threshold, as far as the table goes, and returns the
// rounds that could still change it. `error_rate` is this subject's part of the whole run's.
std::optional<Request> Decide(const SampleTable& table, const Metrics& metrics, double error_rate,
                              Finding& finding);

}  // namespace algorace
