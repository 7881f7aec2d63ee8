#include "algorace/program/process_race.h"

#include <algorithm>

#include "algorace/os/resources.h"
#include "algorace/stats/intervals.h"
#include "algorace/stats/rounds.h"

namespace algorace {

RaceResult& AddRace(RacedProblem& results, const std::string& workload, uint64_t size) {
  RaceResult& race = results.races.emplace_back(RaceResult{workload, size});
  for (const RacedVariant& variant : results.variants) {
    race.samples.push_back({.skipped = variant.failure.empty()                ? ""
                                       : variant.failure.starts_with("wrong") ? "wrong"
                                                                              : "failed"});
  }
  return race;
}

void TimeProcesses(RacedProblem& results, RaceResult& race, const Runner& run) {
  const size_t count = results.variants.size();
  const double start = Now();
  for (size_t round = 0, rounds = 1; round < rounds; ++round) {
    const int core = CurrentCore();
    for (const size_t variant : BalancedOrder(count, round)) {
      if (!results.variants[variant].failure.empty()) continue;
      const Outcome outcome = run(variant, core);
      Samples& samples = race.samples[variant];
      samples.nanoseconds.push_back(Stored(outcome.seconds * 1e9));
      samples.peak_bytes = std::max(samples.peak_bytes.value_or(0), outcome.usage.peak_bytes);
    }
    if (round == 0) rounds = RoundsFor(ErrorRate(results), Period(count), Now() - start);
  }
}

void Conclude(RacedProblem& results, const std::vector<RaceResult>& startups) {
  for (size_t variant = 0; variant < results.variants.size(); ++variant) {
    const bool failed = !results.variants[variant].failure.empty();
    for (RaceResult& race : results.races) {
      Samples& samples = race.samples[variant];
      if (failed && samples.skipped.empty()) samples = {.skipped = "failed"};
      for (size_t i = 0; !failed && i < startups.size(); ++i) {
        const double median = Median(startups[i].samples[variant].nanoseconds).value;
        samples.startup_nanoseconds =
            std::min(samples.startup_nanoseconds.value_or(median), median);
      }
    }
  }
  KeepBaselineSound(results);
}

}  // namespace algorace
