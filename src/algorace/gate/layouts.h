// Unchanged code can gain or lose a tenth by landing at another address. So a slowdown that this
// could explain is measured again over shuffled links, with one round for each: rounds that shared
// a link would be no more evidence than one.
#pragma once

#include <optional>

#include "algorace/gate/verdict.h"
#include "algorace/measure/rounds.h"

namespace algorace {

// Revises a time that JudgeTime has set. `next` is what that asked for, and this returns what to
// take instead.
std::optional<Request> JudgeLayouts(const SampleTable& table, const Stakes& stakes,
                                    Finding& finding, const std::optional<Request>& next);

}  // namespace algorace
