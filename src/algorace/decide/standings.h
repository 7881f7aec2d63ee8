// What the samples of a race show: ranks, ties and speed-ups.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "algorace/decide/results.h"
#include "algorace/measure/intervals.h"
#include "algorace/measure/rounds.h"

namespace algorace {

// The fewest rounds that give an interval: by the sign test, and in a race that settles early.
size_t LeastRounds(const RaceResult& race);
inline constexpr size_t kLeastEarlyRounds = 3;

// A heat gets whole periods of the balanced order, and enough rounds for its intervals. Quick
// rounds get more, so that an interval can leave out a few wild samples. If the race settles
// early, a heat that has had a second ends as soon as all its entrants are plainly apart.
std::optional<Request> MoreRounds(const RaceResult& race, const SampleTable& table);

struct Standing {
  size_t entrant;
  size_t place = 0;  // From 1. A yardstick, a skip, or mere start-up has none.
  bool tied = false;
  std::optional<Estimate> cost{};     // Nanoseconds per item or, if not timed, instructions.
  std::optional<Estimate> speedup{};  // Over the baseline, if that ran.
};

// Whether the interval of their own ratio lies above 1, or their intervals over the baseline do not
// overlap. Both ran.
bool Beats(const RaceResult& race, const Heat& heat, const Standing& one, const Standing& other);

// By speed-up, best first. Ties do not chain: nothing shares a place with one that beats it.
std::vector<Standing> Standings(const RaceResult& race, const Heat& heat);

// How many times faster `side` is than `other`. Both ran. The chance that any of a race's intervals
// misses is 1%.
Estimate Speedup(const RaceResult& race, const Side& side, const Side& other);

bool IsTimed(const Heat& heat);

// Whether only one family of a suite has these arguments. It has then beaten nobody, unlike a
// variant whose rivals were too slow to run.
bool IsUncontested(const RaceResult& race, const Heat& heat);

// Whether a program took less than half as long again as on the smallest input.
bool IsMostlyStartup(const Side& side);

// Whether that holds for all that ran, so that the heat has no winner.
bool IsMostlyStartup(const Heat& heat);

// The heats of one workload, by size.
using Sweep = std::vector<const Heat*>;
std::vector<Sweep> Sweeps(const RaceResult& race);

struct Overall {
  size_t entrant;
  double speedup;  // The geometric mean over the heats that rank the baseline.
  size_t heats;
};

// Best first, and only those that ran in all of these heats.
std::vector<Overall> OverallRanking(const RaceResult& race);

}  // namespace algorace
