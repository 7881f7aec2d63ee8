#include "algorace/rank/standings.h"

#include <algorithm>
#include <limits>
#include <map>
#include <utility>

namespace algorace {
namespace {

const Samples& BaselineSamples(const RacedProblem& problem, const RaceResult& race) {
  const auto found = std::ranges::find(problem.variants, problem.baseline, &RacedVariant::name);
  return race.samples[static_cast<size_t>(found - problem.variants.begin())];
}

Estimate Exactly(double value) { return {value, value, value}; }

}  // namespace

bool IsTimed(const RaceResult& race) {
  return std::ranges::any_of(race.samples,
                             [](const Samples& samples) { return !samples.nanoseconds.empty(); });
}

bool IsMostlyStartup(const Samples& samples) {
  return samples.startup_nanoseconds && !samples.nanoseconds.empty() &&
         Median(samples.nanoseconds).value < 1.5 * *samples.startup_nanoseconds;
}

bool IsMostlyStartup(const RaceResult& race) {
  return IsTimed(race) && std::ranges::all_of(race.samples, [](const Samples& samples) {
           return !samples.skipped.empty() || IsMostlyStartup(samples);
         });
}

std::vector<Sweep> Sweeps(const RacedProblem& problem) {
  std::vector<Sweep> sweeps;
  std::map<std::string, size_t> places;
  for (const RaceResult& race : problem.races) {
    const auto [place, is_new] = places.try_emplace(race.workload, sweeps.size());
    if (is_new) sweeps.emplace_back();
    sweeps[place->second].push_back(&race);
  }
  for (Sweep& sweep : sweeps) std::ranges::stable_sort(sweep, {}, &RaceResult::size);
  return sweeps;
}

Estimate Speedup(const RacedProblem& problem, const Samples& samples, const Samples& other) {
  return samples.nanoseconds.empty()
             ? Exactly(*other.instructions / *samples.instructions)
             : PairedRatio(other.nanoseconds, samples.nanoseconds, ErrorRate(problem));
}

std::vector<Standing> Standings(const RacedProblem& problem, const RaceResult& race) {
  const Samples& baseline = BaselineSamples(problem, race);
  std::vector<Standing> standings;
  for (size_t i = 0; i < race.samples.size(); ++i) {
    const Samples& samples = race.samples[i];
    Standing& standing = standings.emplace_back(Standing{i});
    if (!samples.skipped.empty() || !problem.variants[i].failure.empty()) continue;
    standing.cost = IsTimed(race) ? Median(samples.nanoseconds) : Exactly(*samples.instructions);
    if (baseline.skipped.empty()) standing.speedup = Speedup(problem, samples, baseline);
  }
  const auto ranked = [&](const Standing& standing) {
    return standing.cost && !problem.variants[standing.variant].floor;
  };
  std::ranges::stable_sort(standings, {}, [&](const Standing& standing) {
    return ranked(standing) ? standing.cost->value : std::numeric_limits<double>::max();
  });
  if (IsMostlyStartup(race)) return standings;
  const std::vector<Rank> ranks =
      Ranks(static_cast<size_t>(std::ranges::count_if(standings, ranked)),
            [&](size_t ahead, size_t behind) {
              return Speedup(problem, race.samples[standings[ahead].variant],
                             race.samples[standings[behind].variant])
                         .low > 1;
            });
  for (size_t i = 0; i < ranks.size(); ++i) standings[i].rank = ranks[i];
  return standings;
}

std::vector<Overall> OverallRanking(const RacedProblem& problem) {
  std::map<size_t, std::vector<double>> speedups;
  size_t shared = 0;
  for (const RaceResult& race : problem.races) {
    if (BaselineSamples(problem, race).skipped.empty() && !IsMostlyStartup(race)) ++shared;
    for (const Standing& standing : Standings(problem, race)) {
      if (standing.rank.place == 0 || !standing.speedup) continue;
      speedups[standing.variant].push_back(standing.speedup->value);
    }
  }
  std::vector<Overall> ranking;
  for (const auto& [variant, values] : speedups) {
    if (values.size() == shared) ranking.push_back({variant, GeometricMean(values), shared});
  }
  std::ranges::stable_sort(ranking, std::ranges::greater(), &Overall::speedup);
  return ranking;
}

std::vector<Lead> Leads(const RacedProblem& problem) {
  std::vector<Lead> leads;
  for (const Sweep& sweep : Sweeps(problem)) {
    std::vector<std::string> before;
    for (const RaceResult* race : sweep) {
      std::vector<std::string> names;
      for (const Standing& standing : Standings(problem, *race)) {
        if (standing.rank.place == 1) names.push_back(problem.variants[standing.variant].name);
      }
      std::ranges::sort(names);
      if (!names.empty() && names != before)
        leads.push_back({race->workload, race->size, before = names});
    }
  }
  return leads;
}

}  // namespace algorace
