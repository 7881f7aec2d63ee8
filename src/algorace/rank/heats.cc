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
