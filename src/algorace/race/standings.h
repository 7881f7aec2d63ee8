// What the samples of a problem show: ranks, ties, speed-ups, and who leads where.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "algorace/race/results.h"
#include "algorace/stats/intervals.h"
#include "algorace/stats/ranks.h"

namespace algorace {

struct Standing {
  size_t variant;
  Rank rank{};                        // A floor, or a variant that was skipped, has none.
  std::optional<Estimate> cost{};     // Nanoseconds per item or, if not timed, instructions.
  std::optional<Estimate> speedup{};  // Over the baseline, if that ran.
};

// Best first. Variants are tied when the intervals of their own ratios include 1.
std::vector<Standing> Standings(const RacedProblem& problem, const RaceResult& race);

// How many times faster `samples` is than `other`. Neither was skipped.
Estimate Speedup(const RacedProblem& problem, const Samples& samples, const Samples& other);

bool IsTimed(const RaceResult& race);

// Whether a program took less than half as long again as on the smallest input.
bool IsMostlyStartup(const Samples& samples);

struct Overall {
  size_t variant;
  double speedup;  // The geometric mean over all races in which the baseline ran.
};

// Best first, and only those that ran in all of these races.
std::vector<Overall> OverallRanking(const RacedProblem& problem);

// From which size on some variants lead a workload.
struct Lead {
  std::string workload;
  uint64_t size;
  std::vector<std::string> names;  // Sorted. There are none if nobody ran.
};
std::vector<Lead> Leads(const RacedProblem& problem);

}  // namespace algorace
