#include "algorace/rank/heats.h"

#include <algorithm>
#include <memory>

#include "algorace/base/decimal.h"
#include "algorace/os/load.h"
#include "algorace/rank/contention.h"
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

void TimeHeats(RaceResult& race, std::span<Heat> heats, const std::vector<Sampler>& samplers,
               const Progress& progress) {
  std::vector<Comparison> comparisons = HeatComparisons(race, heats, samplers);
  RunRounds(comparisons, progress);
  ShortenTimes(heats);
}

std::vector<Comparison> HeatComparisons(RaceResult& race, std::span<Heat> heats,
                                        const std::vector<Sampler>& samplers) {
  const auto meter = std::make_shared<LoadMeter>();
  const auto contention =
      std::make_shared<Contention>(meter->cores(), [meter] { return meter->OtherCores(); });
  const bool first = race.comparisons == 0;
  std::vector<Comparison> comparisons;
  for (Heat& heat : heats) {
    if (first) race.comparisons += heat.Runners() * (heat.Runners() - 1) / 2;
    const auto take = [contention, sampler = samplers[comparisons.size()]](const Round& round) {
      return contention->Take(sampler, round);
    };
    comparisons.push_back({"racing " + race.name, &heat.table, take,
                           [&race](const SampleTable& table) { return MoreRounds(race, table); }});
  }
  return comparisons;
}

// Five digits are far more than a sample is good for, and keep the file small.
void ShortenTimes(std::span<Heat> heats) {
  for (Heat& heat : heats) {
    for (Side& side : heat.table) {
      for (const Metric metric : {Metric::kTime, Metric::kLeastTime}) {
        for (double& time : side.At(metric)) time = ToDigits(time, 5);
      }
    }
  }
}

}  // namespace algorace
