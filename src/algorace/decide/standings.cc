#include "algorace/decide/standings.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "algorace/measure/paired.h"

namespace algorace {
namespace {

// The chance that any interval of a race misses. Its pairs share that equally (Bonferroni).
constexpr double kRaceErrorRate = 0.01;

double ErrorRate(const RaceResult& race) {
  return kRaceErrorRate / static_cast<double>(std::max<uint64_t>(race.comparisons, 1));
}

Estimate Exactly(double value) { return {value, value, value}; }

// An entrant is compared with at most this many leading members of a tie, so that a huge tie does
// not take quadratic time.
constexpr ptrdiff_t kMostCompared = 32;

// With too few rounds for the sign test, the interval is the range of the values, widened on the
// assumption that no noise moves all n of them by a factor of more than 1 + kRangeAllowance / n.
Estimate WidenedRange(const std::vector<double>& values) {
  constexpr double kRangeAllowance = 1.5;
  const double allowance = 1 + kRangeAllowance / static_cast<double>(values.size());
  const auto [least, most] = std::ranges::minmax(values);
  return {Median(values), least / allowance, most * allowance};
}

bool TakesWidenedRange(const RaceResult& race, const Estimate& by_sign_test, size_t rounds) {
  return !by_sign_test.bounded() && race.settles_early && rounds >= kLeastEarlyRounds;
}

Estimate TimeOf(const RaceResult& race, const Side& side) {
  const std::vector<double>& times = side.Of(Metric::kTime);
  const Estimate time = MedianInterval(times, kRaceErrorRate);
  return TakesWidenedRange(race, time, times.size()) ? WidenedRange(times) : time;
}

Estimate RatioOf(const RaceResult& race, const PairedSamples& pairs) {
  const Estimate ratio = pairs.Interval(ErrorRate(race));
  return TakesWidenedRange(race, ratio, pairs.size()) ? WidenedRange(pairs.Ratios()) : ratio;
}

// Whether the confidence interval for the ratio of every two sides excludes 1.
bool AllApart(const RaceResult& race, const SampleTable& table) {
  for (auto one = table.begin(); one != table.end(); ++one) {
    for (auto other = table.begin(); other != one; ++other) {
      if (one->failure || other->failure) continue;
      const Estimate ratio = Speedup(race, *one, *other);
      if (ratio.low <= 1 && ratio.high >= 1) return false;
    }
  }
  return true;
}

}  // namespace

size_t LeastRounds(const RaceResult& race) {
  // The widest interval, the range of n ratios, misses the median with probability 2 / 2^n.
  return static_cast<size_t>(std::ceil(std::log2(2 / ErrorRate(race))));
}

std::optional<Request> MoreRounds(const RaceResult& race, const SampleTable& table) {
  // A heat gets up to kMostExtraRounds more than it needs, as far as they fit in kHeatSeconds.
  constexpr double kHeatSeconds = 3;
  constexpr double kMostExtraRounds = 7;
  constexpr double kAssumedRoundSeconds = 0.1;  // Until the first round has been timed.
  constexpr double kLeastSecondsToSettle = 1;
  const auto runs = [](const Side& side) { return !side.failure; };
  const auto runner = std::ranges::find_if(table, runs);
  if (runner == table.end()) return std::nullopt;
  const std::vector<double>& taken = runner->Of(Metric::kRoundSeconds);
  const double spent = std::reduce(taken.begin(), taken.end());
  const double seconds = taken.empty() ? kAssumedRoundSeconds : taken[0];
  const auto least = static_cast<double>(LeastRounds(race));
  const double wanted =
      std::floor(std::clamp(kHeatSeconds / seconds, least, least + kMostExtraRounds));
  const auto period =
      static_cast<double>(Period(static_cast<size_t>(std::ranges::count_if(table, runs))));
  const double missing = period * std::max(std::ceil(least / period), std::round(wanted / period)) -
                         static_cast<double>(taken.size());
  const bool settled = race.settles_early && spent > kLeastSecondsToSettle &&
                       taken.size() >= kLeastEarlyRounds &&
                       static_cast<double>(taken.size()) < least && AllApart(race, table);
  if (missing <= 0 || settled) return std::nullopt;
  return Request{{.sharing = race.real_time ? Sharing::kAnyCore : Sharing::kInTurn},
                 1,
                 taken.size(),
                 missing * (taken.empty() ? seconds : spent / static_cast<double>(taken.size()))};
}

bool IsTimed(const Heat& heat) {
  return std::ranges::any_of(heat.table,
                             [](const Side& side) { return !side.Of(Metric::kTime).empty(); });
}

bool IsMostlyStartup(const Side& side) {
  constexpr double kLeastTimeOverStartup = 1.5;
  const std::optional<double> startup = side.MedianOf(Metric::kStartupTime);
  return startup &&
         side.MedianOf(Metric::kTime).value_or(INFINITY) < kLeastTimeOverStartup * *startup;
}

bool IsMostlyStartup(const Heat& heat) {
  return IsTimed(heat) && std::ranges::all_of(heat.table, [](const Side& side) {
           return side.failure || IsMostlyStartup(side);
         });
}

std::vector<Sweep> Sweeps(const RaceResult& race) {
  std::vector<Sweep> sweeps;
  std::map<std::string, size_t> places;
  for (const Heat& heat : race.heats) {
    const auto [place, is_new] = places.try_emplace(heat.workload, sweeps.size());
    if (is_new) sweeps.emplace_back();
    sweeps[place->second].push_back(&heat);
  }
  for (Sweep& sweep : sweeps) std::ranges::stable_sort(sweep, {}, &Heat::size);
  return sweeps;
}

Estimate Speedup(const RaceResult& race, const Side& side, const Side& other) {
  if (side.Of(Metric::kTime).empty())
    return Exactly(*other.MedianOf(Metric::kInstructions) / *side.MedianOf(Metric::kInstructions));
  const std::vector<double>& times = side.Of(Metric::kTime);
  const std::vector<double>& other_times = other.Of(Metric::kTime);
  Estimate speedup = RatioOf(race, {times, other_times});
  if (&side == &other) return speedup;
  // If a side lacked cores, the interval is widened to cover the time it might have had with them.
  if (LackedCores(other)) speedup.low = RatioOf(race, {times, LeastTimes(other)}).low;
  if (LackedCores(side)) speedup.high = RatioOf(race, {LeastTimes(side), other_times}).high;
  return speedup;
}

// All of a race's intervals hold simultaneously, so either kind of evidence is enough.
bool Beats(const RaceResult& race, const Heat& heat, const Standing& one, const Standing& other) {
  return (one.speedup && other.speedup && one.speedup->low > other.speedup->high) ||
         Speedup(race, heat.table[one.entrant], heat.table[other.entrant]).low > 1;
}

bool IsUncontested(const RaceResult& race, const Heat& heat) {
  return race.RanksNames() && heat.Runners() < 2;
}

std::vector<Standing> Standings(const RaceResult& race, const Heat& heat) {
  const Side& baseline = heat.table[race.BaselineIndex()];
  const bool timed = IsTimed(heat);
  // If the baseline did not run, the first side that did is used to order the others. Speed-ups
  // over that side are not reported.
  const Side* pace = baseline.failure ? nullptr : &baseline;
  std::vector<Standing> standings;
  std::vector<double> merits(heat.table.size());  // Speed-ups, or 0 for the unranked.
  for (size_t i = 0; i < heat.table.size(); ++i) {
    const Side& side = heat.table[i];
    Standing& standing = standings.emplace_back(Standing{i});
    if (side.failure || !race.entrants[i].failure.empty()) continue;
    standing.cost = timed ? TimeOf(race, side) : Exactly(*side.MedianOf(Metric::kInstructions));
    if (pace == nullptr) pace = &side;
    const Estimate speedup = Speedup(race, side, *pace);
    if (pace == &baseline) standing.speedup = speedup;
    if (!race.entrants[i].yardstick) merits[i] = speedup.value;
  }
  std::ranges::stable_sort(standings, std::greater(),
                           [&](const Standing& standing) { return merits[standing.entrant]; });
  if (IsMostlyStartup(heat)) return standings;
  auto first = standings.begin();  // The first member of the current tie.
  auto surest = first;             // The member whose interval has the highest lower end.
  for (auto next = first; next != standings.end() && merits[next->entrant] > 0; ++next) {
    const auto beats = [&](const Standing& ahead) { return Beats(race, heat, ahead, *next); };
    if (std::any_of(first, first + std::min(next - first, kMostCompared), beats) || beats(*surest))
      first = surest = next;
    if (next->speedup && next->speedup->low > surest->speedup->low) surest = next;
    next->place = static_cast<size_t>(first - standings.begin()) + 1;
    if (first < next) next->tied = first->tied = true;
  }
  return standings;
}

std::vector<Overall> OverallRanking(const RaceResult& race) {
  std::map<size_t, std::vector<double>> speedups;
  size_t shared = 0;
  for (const Heat& heat : race.heats) {
    if (IsUncontested(race, heat)) continue;
    if (!heat.table[race.BaselineIndex()].failure && !IsMostlyStartup(heat)) ++shared;
    for (const Standing& standing : Standings(race, heat)) {
      if (standing.place == 0 || !standing.speedup) continue;
      speedups[standing.entrant].push_back(standing.speedup->value);
    }
  }
  std::vector<Overall> ranking;
  for (const auto& [entrant, values] : speedups) {
    if (values.size() == shared) ranking.push_back({entrant, GeometricMean(values), shared});
  }
  std::ranges::stable_sort(ranking, std::ranges::greater(), &Overall::speedup);
  return ranking;
}

}  // namespace algorace
