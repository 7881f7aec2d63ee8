// What the samples of a contest show: ranks, ties, speed-ups, and who leads where.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "algorace/race/results.h"
#include "algorace/stats/intervals.h"

namespace algorace {

struct Standing {
  size_t entrant;
  size_t rank = 0;  // From 1. A floor, or an entrant that was skipped, has none.
  bool tied = false;
  std::optional<Estimate> cost{};     // Nanoseconds per item or, if not timed, instructions.
  std::optional<Estimate> speedup{};  // Over the baseline, if that ran.
};

// Best first. Neighbours are tied when the interval of their own ratio includes 1.
std::vector<Standing> Standings(const Contest& contest, const Race& race);

// How many times faster `entry` is than `other`. Neither was skipped.
Estimate Speedup(const Entry& entry, const Entry& other);

bool IsTimed(const Race& race);

// Whether a program took less than half as long again as on the smallest input.
bool IsMostlyStartup(const Entry& entry);

struct Overall {
  size_t entrant;
  double speedup;  // The geometric mean over all races in which the baseline ran.
};

// Best first, and only those that ran in all of these races.
std::vector<Overall> OverallRanking(const Contest& contest);

// Sentences on where the lead changes hands.
std::vector<std::string> DescribeLeads(const Contest& contest);

// 1000, 1048576, 10^12.
std::string SizeName(uint64_t size);

}  // namespace algorace
