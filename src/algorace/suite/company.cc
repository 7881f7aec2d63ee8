#include "algorace/suite/company.h"

#include <algorithm>

#include "algorace/base/quote.h"
#include "algorace/stats/intervals.h"
#include "algorace/suite/run.h"

namespace algorace {

Sampler Company::Join(Sampler alone, const std::string& name) {
  return [this, alone = std::move(alone), name](const Round& round) {
    if (round.stage == Stage::kCompany) return Take(round, name);
    std::map<size_t, Sample> samples = alone(round);
    for (const auto& [side, sample] : samples) {
      const Failure::Kind kind = sample.failure.kind;
      const bool fatal = sample.failure && kind != Failure::kAbsent && kind != Failure::kSkipped &&
                         kind != Failure::kReported;
      if (fatal && round.sharing != Sharing::kAtOnce)
        excuse_ = Quote(name, 100) + " fails by itself";
    }
    return samples;
  };
}

std::map<size_t, Sample> Company::Take(const Round& round, const std::string& name) {
  if (count_ < 2 || !excuse_.empty()) return round.Without();
  std::map<size_t, Sample> samples;
  for (const size_t side : round.order) {
    const std::pair key = {*round.placement, side};
    if (!runs_.contains(key)) runs_[key] = RunWhole(side, round);
    auto& [failure, recording] = runs_[key];
    if (failure && side == 0) excuse_ = "BASE then " + Summary(failure);
    if (!failure && !recording.benchmarks.contains(name)) return round.Without();
    const Recorded row = failure ? Recorded{failure} : recording.benchmarks[name];
    Sample& sample = samples[side] = {{row.failure}};
    sample.failure.where = "with all benchmarks in one process";
    if (!row.failure) sample.amounts[Metric::kTime] = Middle(row.times());
  }
  return samples[0].failure ? round.Without() : samples;
}

Company::Whole Company::RunWhole(size_t side, const Round& round) const {
  const SuiteRun run(*suites_[side], side, round);
  Command command = run.Start(filter_.empty() ? "." : filter_, "");
  command.timeout *= static_cast<double>(count_);
  Whole whole;
  whole.failure = run.Read(round.Run({{side, command}})[side], whole.recording);
  return whole;
}

}  // namespace algorace
