// Judges the metrics that do not drift with the machine: instructions, allocations and peak memory.
//
// Most such amounts are the same in every run, and then pass after a round or two. But they can
// also vary, as with random input, so nothing fails without a Mann-Whitney test.
//
//   const Metrics metrics = {.instructions = true};
//   const CountJudgement counts = JudgeCounts(table, metrics, {.limit = 1.03});
#pragma once

#include <optional>

#include "algorace/decide/verdict.h"
#include "algorace/measure/rounds.h"

namespace algorace {

// A ratio needs positive amounts, so an amount of 0, as with no allocations, counts as this.
inline constexpr double kAmountForZero = 5e-5;

struct CountJudgement {
  std::optional<Change> instructions{};
  std::optional<Change> allocations{};
  std::optional<Change> peak_bytes{};
  std::string note{};
  std::optional<Request> next{};  // The rounds that could still change these.
};

// Judges the requested metrics on the samples so far. The table has at least one short round.
CountJudgement JudgeCounts(const SampleTable& table, const Metrics& metrics,
                           const Criteria& criteria);

}  // namespace algorace
