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
inline constexpr double kPlainSeconds = 0.5;  // Google Benchmark's own default.

// The tests of time that share the chance of a false alarm. Short and plain rounds have one of the
// median and two of the outliers each, and those in company have one.
inline constexpr double kAlarms = 7;

// Sets the finding's time as it stands, and returns the rounds that could still change it. The
// table has a short round.
std::optional<Request> JudgeTime(const SampleTable& table, const Stakes& stakes, Finding& finding);

// The next rounds of a stage.
Request More(const SampleTable& table, Stage stage, double seconds);

// Whether a mean ratio is on one side of `limit`, and clear of a point beyond it: at a threshold of
// 3%, of 5% to be under and of 1% to be over. `margin` is how far its logarithm may be off.
bool IsClear(double ratio, double margin, double limit, bool over);

// Notes in a finding whose time is judged whether waiting rose.
void JudgeRealTime(const SampleTable& table, const Stakes& stakes, Finding& finding);

}  // namespace algorace
