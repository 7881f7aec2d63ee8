// Judges the times of BASE and HEAD on one clock.
//
// Short rounds give the confidence interval, since they are cheap. But they miss a cost that comes
// now and then, and they stress a slow start. So their verdict stands only once full-length rounds,
// which are as long as a run by hand, confirm it in a likelihood-ratio test. That mostly takes one.
// If they never confirm it, they decide alone.
//
// Every test here is sequential: it holds its error rate however often it is made, so timing can
// stop at any round.
//
//   const TimeJudgement judgement = JudgeTime(table, Metric::kTime, {.limit = 1.03});
//   if (!judgement.next) Report(judgement.change.verdict);
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "algorace/decide/verdict.h"
#include "algorace/measure/rounds.h"

namespace algorace {

inline constexpr double kShortSeconds = 0.01;
// Google Benchmark's own default is 0.5 s, and it aims at 1.4 times what it is asked for.
inline constexpr double kFullLengthSeconds = 0.5 / 1.4;

// How many tests of time share the chance of a false alarm. Short and full-length rounds each have
// one of the median and two of the outliers, and runs of the whole suite have one.
inline constexpr double kTestsOfTime = 7;

struct TimeJudgement {
  Change change{};  // As it stands.
  std::vector<std::string> notes{};
  std::optional<Request> next{};  // The rounds that could still change it.
};

// `clock` is Metric::kTime or kRealTime. The table has at least one short round.
TimeJudgement JudgeTime(const SampleTable& table, Metric clock, const Criteria& criteria);

// Whether the subject asks for CPU time, and was seen to wait or to work on other threads.
bool NeedsRealTime(const SampleTable& table);

}  // namespace algorace
