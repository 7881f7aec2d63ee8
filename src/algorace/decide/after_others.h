// Judges a benchmark by how it runs after the others of its suite, in one process.
//
// Those rounds cannot share a core, so they are noisy, and they only look for a large effect: they
// go on for as long as nearly all of them show a slowdown.
//
//   const TimeJudgement alone = JudgeTime(table, Metric::kTime, criteria);
//   const TimeJudgement overall = JudgeAfterOthers(table, criteria, alone.change);
#pragma once

#include <optional>
#include <string>

#include "algorace/decide/timing.h"

namespace algorace {

// The change that stands: that of the benchmark alone, unless it is slower after the others.
TimeJudgement JudgeAfterOthers(const SampleTable& table, const Criteria& criteria,
                               const Change& alone);

// A benchmark is counted alone, so counts miss work that it does only after others.
struct CountDoubt {
  std::string blind{};            // Says so, if it does such work.
  std::optional<Request> next{};  // The rounds that could still show that.
};

CountDoubt DoubtCounts(const SampleTable& table);

}  // namespace algorace
