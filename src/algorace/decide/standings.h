// Derives ranks, ties and speed-ups from the samples of a race, and decides when a heat has enough
// rounds.
//
//   for (const Standing& standing : Standings(race, race.heats[0]))
//     Show(standing.place, race.entrants[standing.entrant].name);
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

// The fewest rounds with which the sign test gives a confidence interval at the race's error rate.
size_t LeastRounds(const RaceResult& race);

// The fewest rounds that give an interval in a race that settles early.
inline constexpr size_t kLeastEarlyRounds = 3;

// The stopping rule of a heat. A heat gets whole periods of the Williams design, and enough rounds
// for its confidence intervals. It gets more if they are quick, so that an interval can exclude a
// few outliers. If the race settles early, a heat that has run for a second ends as soon as all its
// entrants are clearly apart.
std::optional<Request> MoreRounds(const RaceResult& race, const SampleTable& table);

struct Standing {
  size_t entrant;
  // The rank, from 1. It is 0 for a yardstick, for an entrant that did not run, and in a heat that
  // measured only start-up.
  size_t place = 0;
  bool tied = false;
  std::optional<Estimate> cost{};     // Nanoseconds per item or, if not timed, instructions.
  std::optional<Estimate> speedup{};  // Over the baseline, if that ran.
};

// Whether `one` is significantly faster than `other`: the confidence interval of their ratio lies
// above 1, or their intervals against the baseline do not overlap. Both must have run.
bool Beats(const RaceResult& race, const Heat& heat, const Standing& one, const Standing& other);

// All entrants, by speed-up, best first. Ties are not transitive: an entrant never shares a place
// with one that beats it.
std::vector<Standing> Standings(const RaceResult& race, const Heat& heat);

// How many times faster `side` is than `other`. Both must have run. The chance that any of a race's
// confidence intervals misses is 1%.
Estimate Speedup(const RaceResult& race, const Side& side, const Side& other);

// Whether the heat has times, and not only counts.
bool IsTimed(const Heat& heat);

// Whether only one family of a suite has these arguments, or one command prints this name. It has
// then beaten nobody, unlike a variant whose rivals were too slow to run.
bool IsUncontested(const RaceResult& race, const Heat& heat);

// Whether a program took less than 1.5 times as long as on the smallest input.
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

// The entrants that ran in every heat that ranks the baseline, best first.
std::vector<Overall> OverallRanking(const RaceResult& race);

}  // namespace algorace
