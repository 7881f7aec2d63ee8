// Judges the times of BASE and HEAD.
//
// Short rounds give the interval, since they are cheap. But they miss a cost that comes now and
// then, and they stress a slow start. So their verdict stands only once rounds of plain length
// agree, which mostly takes one. If they never do, they decide alone.
//
// Every test here holds its error rate however often it is made, so timing can stop at any round.
#pragma once

#include <optional>

#include "algorace/gate/verdict.h"
#include "algorace/measure/rounds.h"

namespace algorace {

inline constexpr double kShortSeconds = 0.005;
inline constexpr double kPlainSeconds = 0.5;  // Google Benchmark's own default.

// Sets the finding's time as it stands, and returns the rounds that could still change it. The
// table has a short round.
std::optional<Request> JudgeTime(const SampleTable& table, const Stakes& stakes, Finding& finding);

// Notes in a finding whose time is judged whether waiting rose.
void JudgeRealTime(const SampleTable& table, const Stakes& stakes, Finding& finding);

}  // namespace algorace
