#include "algorace/rank/standings.h"

#include <algorithm>
#include <cmath>

namespace algorace {
namespace {

double ErrorRate(const RaceResult& race) {
  return 0.01 / static_cast<double>(std::max<uint64_t>(race.comparisons, 1));
}

Estimate Exactly(double value) { return {value, value, value}; }

}  // namespace

std::optional<Request> MoreRounds(const RaceResult& race, const SampleTable& table) {
  constexpr double kHeatSeconds = 3;
  const auto runs = [](const Side& side) { return !side.failure; };
  const auto runner = std::ranges::find_if(table, runs);
  if (runner == table.end()) return std::nullopt;
  const std::vector<double>& taken = runner->Of(Metric::kRoundSeconds);
  const double seconds = taken.empty() ? 0.1 : taken[0];
  const double least = std::ceil(std::log2(2 / ErrorRate(race)));  // Of the sign test.
  const double wanted = std::floor(std::clamp(kHeatSeconds / seconds, least, least + 7));
  const auto period =
      static_cast<double>(Period(static_cast<size_t>(std::ranges::count_if(table, runs))));
  const double missing = period * std::max(std::ceil(least / period), std::round(wanted / period)) -
                         static_cast<double>(taken.size());
  if (missing <= 0) return std::nullopt;
  return Request{{.sharing = race.real_time ? Sharing::kAnyCore : Sharing::kInTurn},
                 1,
                 taken.size(),
                 missing * seconds};
}

bool IsTimed(const Heat& heat) {
  return std::ranges::any_of(heat.table,
                             [](const Side& side) { return !side.Of(Metric::kTime).empty(); });
}

bool IsMostlyStartup(const Side& side) {
  const std::optional<double> startup = side.Typical(Metric::kStartupTime);
  return startup && side.Typical(Metric::kTime).value_or(INFINITY) < 1.5 * *startup;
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
  return side.Of(Metric::kTime).empty()
             ? Exactly(*other.Typical(Metric::kInstructions) / *side.Typical(Metric::kInstructions))
             : Median(Ratios(other.Of(Metric::kTime), side.Of(Metric::kTime)), ErrorRate(race));
}

std::vector<Standing> Standings(const RaceResult& race, const Heat& heat) {
  const Side& baseline = heat.table[race.BaselineIndex()];
  const bool timed = IsTimed(heat);
  // Without the baseline, the first that ran stands in for it, unseen.
  const Side* pace = baseline.failure ? nullptr : &baseline;
  std::vector<Standing> standings;
  std::vector<double> merits(heat.table.size());  // None for those that are not ranked.
  for (size_t i = 0; i < heat.table.size(); ++i) {
    const Side& side = heat.table[i];
    Standing& standing = standings.emplace_back(Standing{i});
    if (side.failure || !race.entrants[i].failure.empty()) continue;
    standing.cost =
        timed ? Median(side.Of(Metric::kTime)) : Exactly(*side.Typical(Metric::kInstructions));
    if (pace == nullptr) pace = &side;
    const Estimate speedup = Speedup(race, side, *pace);
    if (pace == &baseline) standing.speedup = speedup;
    if (!race.entrants[i].yardstick) merits[i] = speedup.value;
  }
  std::ranges::stable_sort(standings, std::greater(),
                           [&](const Standing& standing) { return merits[standing.entrant]; });
  if (IsMostlyStartup(heat)) return standings;
  constexpr ptrdiff_t kMostCompared = 32;  // Keeps a huge tie from taking quadratic time.
  auto first = standings.begin();          // Of the tie that is open.
  for (auto next = first; next != standings.end() && merits[next->entrant] > 0; ++next) {
    const auto beats = [&](const Standing& ahead) {
      return Speedup(race, heat.table[ahead.entrant], heat.table[next->entrant]).low > 1;
    };
    if (std::any_of(first, first + std::min(next - first, kMostCompared), beats)) first = next;
    next->place = static_cast<size_t>(first - standings.begin()) + 1;
    if (first < next) next->tied = first->tied = true;
  }
  return standings;
}

std::vector<Overall> OverallRanking(const RaceResult& race) {
  std::map<size_t, std::vector<double>> speedups;
  size_t shared = 0;
  for (const Heat& heat : race.heats) {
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

std::set<size_t> Leaders(const RaceResult& race, const Heat& heat) {
  std::set<size_t> leaders;
  for (const Standing& standing : Standings(race, heat)) {
    if (standing.place == 1) leaders.insert(standing.entrant);
  }
  return leaders;
}

std::map<uint64_t, std::vector<std::string>> Leads(const RaceResult& race, const Sweep& sweep) {
  std::map<uint64_t, std::vector<std::string>> leads;
  for (const Heat* heat : sweep) {
    std::vector<std::string> names;
    for (const size_t leader : Leaders(race, *heat)) names.push_back(race.entrants[leader].name);
    std::ranges::sort(names);
    if (!names.empty() && (leads.empty() || names != leads.rbegin()->second))
      leads[heat->size] = names;
  }
  return leads;
}

}  // namespace algorace
