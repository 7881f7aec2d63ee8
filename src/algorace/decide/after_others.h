// Judges a benchmark by how it runs after the others of its suite, in one process.
//
// The two sides of such a round cannot share a core, so these rounds are noisy. They only look for
// a large effect, and continue only while nearly all of them show a slowdown.
//
//   const TimeJudgement alone = JudgeTime(table, Metric::kTime, criteria);
//   const TimeJudgement overall = JudgeAfterOthers(table, criteria, alone.change);
#pragma once

#include <optional>
#include <string>

#include "algorace/decide/timing.h"

namespace algorace {

// Returns the change of the benchmark by itself, unless whole-suite rounds show that it is slower,
// or still may be.
TimeJudgement JudgeAfterOthers(const SampleTable& table, const Criteria& criteria,
                               const Change& alone);

// Callgrind runs a benchmark by itself, so counts miss any work that it does only after others.
struct CountDoubt {
  std::string uncountable{};      // Why the counts cannot be trusted, or empty.
  std::optional<Request> next{};  // The rounds that could still reveal such work.
};

CountDoubt DoubtCounts(const SampleTable& table);

}  // namespace algorace
