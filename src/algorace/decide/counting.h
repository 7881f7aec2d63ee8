// Judges what does not drift: instructions, allocations and peak memory.
//
// Most such amounts repeat, and then pass after a round or two. But they can also vary, as with
// random input, so nothing fails without the Mann-Whitney test.
//
//   const CountJudgement counts = JudgeCounts(table, {.instructions = true}, {.limit = 1.03});
#pragma once

#include <optional>

#include "algorace/decide/verdict.h"
#include "algorace/measure/rounds.h"

namespace algorace {

// A ratio needs positive amounts, so no allocation at all counts as this many per iteration.
inline constexpr double kAllocationsForNone = 5e-5;

struct CountJudgement {
  std::optional<Change> instructions{};
  std::optional<Change> allocations{};
  std::optional<Change> peak_bytes{};
  std::string note{};
  std::optional<Request> next{};  // The rounds that could still change these.
};

// Judges those of the metrics that are asked for, as far as the table goes.
CountJudgement JudgeCounts(const SampleTable& table, const Metrics& metrics,
                           const Criteria& criteria);

}  // namespace algorace
