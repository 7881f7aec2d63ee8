#include "algorace/rank/heats.h"

#include <algorithm>
#include <memory>

#include "algorace/base/decimal.h"
#include "algorace/decide/standings.h"
#include "algorace/measure/contention.h"

namespace algorace {

void Disqualify(RaceResult& race, size_t entrant, const Failure& failure,
                const Invocation& invocation) {
  race.entrants[entrant].failure = Describe(failure, invocation);
  for (Heat& heat : race.heats) heat.table[entrant] = {{failure}};
  const auto survivor = std::ranges::find(race.entrants, "", &Entrant::failure);
  if (entrant == race.BaselineIndex() && survivor != race.entrants.end())
    race.baseline = survivor->name;
}

std::map<size_t, Failure> FailuresIn(const RaceResult& race) {
  std::map<size_t, Failure> failures;
  for (const Heat& heat : race.heats) {
    for (size_t entrant = 0; entrant < heat.table.size(); ++entrant) {
      Failure failure = heat.table[entrant].failure;
      if (!failure || failure.kind == Failure::kSkipped) continue;
      if (heat.size > 0) failure.where = "at size " + std::to_string(heat.size);
      failures.emplace(entrant, failure);
    }
  }
  return failures;
}

void TimeHeats(RaceResult& race, std::span<Heat> heats,
               const std::vector<SharedSubject>& subjects) {
  std::vector<Comparison> comparisons = HeatComparisons(race, heats, subjects, 0);
  RunRounds(comparisons);
  ShortenTimes(heats);
}

std::vector<Comparison> HeatComparisons(RaceResult& race, std::span<Heat> heats,
                                        const std::vector<SharedSubject>& subjects, size_t number) {
  const auto contention = std::make_shared<Contention>(Contention{std::make_unique<LoadMeter>()});
  const bool first = race.comparisons == 0;
  std::vector<Comparison> comparisons;
  for (Heat& heat : heats) {
    if (first) race.comparisons += heat.Runners() * (heat.Runners() - 1) / 2;
    const auto subject = std::make_shared<Uncontended>(subjects[comparisons.size()], contention);
    const auto rule = [&race](const SampleTable& table) { return MoreRounds(race, table); };
    comparisons.push_back({"racing " + race.name, &heat.table, subject, rule, number});
  }
  return comparisons;
}

// Rounds the times, to keep the results file small.
void ShortenTimes(std::span<Heat> heats) {
  constexpr int kStoredDigits = 5;  // Far more than a sample's precision.
  for (Heat& heat : heats) {
    for (Side& side : heat.table) {
      for (const Metric metric : {Metric::kTime, Metric::kLeastTime}) {
        for (double& time : side.At(metric)) time = RoundToSignificant(time, kStoredDigits);
      }
    }
  }
}

}  // namespace algorace
