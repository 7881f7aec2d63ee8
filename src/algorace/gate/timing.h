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

inline constexpr double kShortSeconds = 0.01;
// Google Benchmark's own default is 0.5 s, and it aims at 1.4 times what it is asked for.
inline constexpr double kPlainSeconds = 0.5 / 1.4;

// The tests of time that share the chance of a false alarm. Short and plain rounds have one of the
// median and two of the outliers each, and those in company have one.
inline constexpr double kAlarms = 7;

// Sets the finding's time or real time as it stands, and returns the rounds that could still change
// it. `clock` is Metric::kTime or kRealTime. The table has a short round.
std::optional<Request> JudgeTime(const SampleTable& table, Metric clock, const Stakes& stakes,
                                 Finding& finding);

// Whether the subject asks for CPU time, and was seen to wait or to work on other threads.
bool NeedsRealTime(const SampleTable& table);

}  // namespace algorace
