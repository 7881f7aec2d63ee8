// What the samples of a problem show: ranks, ties, speed-ups, and who leads where.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "algorace/rank/results.h"
#include "algorace/stats/intervals.h"
#include "algorace/stats/ranks.h"

namespace algorace {

struct Standing {
  size_t variant;
  Rank rank{};                        // None for a floor, a skip, or mere start-up.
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

// Whether that holds for all that ran, so that the race has no winner.
bool IsMostlyStartup(const RaceResult& race);

// The races of one workload, by size.
using Sweep = std::vector<const RaceResult*>;
std::vector<Sweep> Sweeps(const RacedProblem& problem);

struct Overall {
  size_t variant;
  double speedup;  // The geometric mean over the races that rank the baseline.
  size_t races;
};

// Best first, and only those that ran in all of these races.
std::vector<Overall> OverallRanking(const RacedProblem& problem);

// From which size on some variants lead a workload.
struct Lead {
  std::string workload;
  uint64_t size;
  std::vector<std::string> names;  // Sorted.
};
std::vector<Lead> Leads(const RacedProblem& problem);

}  // namespace algorace
