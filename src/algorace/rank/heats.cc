#include "algorace/rank/heats.h"

#include <algorithm>

#include "algorace/base/decimal.h"
#include "algorace/rank/standings.h"

namespace algorace {

void Disqualify(RaceResult& race, size_t entrant, const Failure& failure,
                const Invocation& invocation) {
  race.entrants[entrant].failure = Describe(failure, invocation);
  for (Heat& heat : race.heats) heat.table[entrant] = {{failure}};
  const auto survivor = std::ranges::find(race.entrants, "", &Entrant::failure);
  if (entrant == race.BaselineIndex() && survivor != race.entrants.end())
    race.baseline = survivor->name;
}

RaceResult RunRoster(Roster roster, const Metrics& metrics, const Invocation& invocation,
                     const Progress& progress) {
  RaceResult& race = roster.race;
  std::vector<Sampler> strict;
  strict.reserve(race.heats.size());
  for (const Heat& heat : race.heats) {
    strict.emplace_back([&, &sampler = roster.samplers[strict.size()]](const Round& round) {
      std::map<size_t, Sample> samples = sampler(round);
      for (auto& [entrant, sample] : samples) {
        if (!sample.failure || sample.failure.kind == Failure::kSkipped) continue;
        if (heat.size > 0) sample.failure.where = "at size " + std::to_string(heat.size);
        Disqualify(race, entrant, sample.failure, invocation);
      }
      return samples;
    });
  }
  if (metrics.time || metrics.memory) TimeHeats(race, race.heats, strict, progress);

  const auto uncounted = [](const SampleTable& table) {
    const auto lacks = [](const Side& side) {
      return !side.failure && side.blind.empty() && side.Of(Metric::kInstructions).empty();
    };
    return std::ranges::any_of(table, lacks)
               ? std::optional(Request{{.counted = true, .sharing = Sharing::kAnyCore}})
               : std::nullopt;
  };
  std::vector<Comparison> counts;
  for (Heat& heat : race.heats) {
    if (metrics.NeedsValgrind())
      counts.push_back({"counting " + race.name, &heat.table, strict[counts.size()], uncounted});
  }
  const auto unweighed = [](const SampleTable& table) {
    const auto lacks = [](const Side& side) {
      return !side.failure && side.Of(Metric::kPeakBytes, Stage::kWeighed).empty();
    };
    return std::ranges::any_of(table, lacks)
               ? std::optional(Request{{.stage = Stage::kWeighed, .sharing = Sharing::kAnyCore}})
               : std::nullopt;
  };
  for (size_t i = 0; metrics.memory && i < race.heats.size(); ++i)
    counts.push_back({"weighing " + race.name, &race.heats[i].table, strict[i], unweighed});
  RunRounds(counts, progress);

  for (Heat& heat : race.heats) {
    for (Side& side : heat.table) {
      const bool blind = !side.blind.empty() && metrics.NeedsValgrind();
      if (blind) side.note = "not counted: " + side.blind;
      if (blind && !metrics.time && !metrics.memory)
        side.failure = {Failure::kSkipped, 0, side.note};
      side.At(Metric::kBranchMisses).clear();  // They are not simulated.
      if (blind || !metrics.instructions) side.At(Metric::kInstructions).clear();
      if (blind || !metrics.memory) side.At(Metric::kAllocations).clear();
      side.At(Metric::kPeakBytes) = side.Of(Metric::kPeakBytes, Stage::kWeighed);
    }
  }
  return race;
}

void TimeHeats(RaceResult& race, std::span<Heat> heats, const std::vector<Sampler>& samplers,
               const Progress& progress) {
  const bool first = race.comparisons == 0;
  std::vector<Comparison> comparisons;
  for (Heat& heat : heats) {
    if (first) race.comparisons += heat.Runners() * (heat.Runners() - 1) / 2;
    comparisons.push_back({"racing " + race.name, &heat.table, samplers[comparisons.size()],
                           [&](const SampleTable& table) { return MoreRounds(race, table); }});
  }
  RunRounds(comparisons, progress);
  // Five digits are far more than a sample is good for, and keep the file small.
  for (Heat& heat : heats) {
    for (Side& side : heat.table) {
      for (double& time : side.At(Metric::kTime)) time = ToDigits(time, 5);
    }
  }
}

}  // namespace algorace
