#include "algorace/suite/sampler.h"

#include <algorithm>
#include <csignal>
#include <deque>

#include "algorace/os/pattern.h"
#include "algorace/os/resources.h"
#include "algorace/stats/intervals.h"
#include "algorace/suite/run.h"

namespace algorace {
namespace {

// Every core may hold two such processes.
bool IsLarge(const Usage& usage) {
  static const double kMost =
      std::min(0x1p30, MachineBytes() / 4 / static_cast<double>(UsableCores().size()));
  return usage.peak_bytes > kMost;
}

// A process gives up the processor once or twice just to start and to end, and seldom a few times
// more. One that shares its core takes twice its CPU time without any wait.
bool Waited(const Recorded& run, const Usage& usage, bool shared) {
  const auto waits = static_cast<double>(usage.waits);
  return waits > std::min(2.0, run.iterations) &&
         Middle(run.real_times) > (shared && waits <= 5 ? 2.2 : 1.1) * Middle(run.cpu_times);
}

// Repetitions within one process are one sample.
Sample Timed(const Recorded& run, const Usage& usage, bool shared) {
  const bool waited = Waited(run, usage, shared);
  Sample sample;
  sample.amounts = {{Metric::kTime, Middle(run.times())}, {Metric::kPeakBytes, usage.peak_bytes}};
  sample.amounts[Metric::kRealTime] =
      Middle(waited && !run.by_real_time ? run.real_times : run.times());
  if (run.by_real_time || waited || IsLarge(usage)) sample.needs = Sharing::kInTurn;
  if (!usage.alone) sample.needs = Sharing::kAnyCore;
  if (usage.alone && run.by_real_time && Waited(run, usage, false))
    sample.blind = "its time includes waiting, which a count cannot see";
  return sample;
}

Sample SampleOf(const SuiteSide& side, const SuiteRun& run, const Outcome& outcome, bool shared) {
  Recording recording;
  if (const Failure failure = run.Read(outcome, recording)) return {{failure}};
  const std::string name = side.benchmark.UniqueName();
  if (!recording.benchmarks.contains(name)) return {{{Failure::kAbsent}}};
  const Recorded& row = recording.benchmarks[name];
  if (row.failure) return {{row.failure}};
  if (!shared && side.suite->context.empty()) side.suite->context = recording.context;
  if (!run.callgrind) return Timed(row, outcome.usage, shared);
  if (row.aggregates_only) return {{.blind = "it reports aggregates only"}};
  if (recording.benchmarks.size() > 1)
    return {{.blind = "it does not run alone, as when its name is not unique"}};
  return PerIteration(run.callgrind->TimedLoop(name, row, side.suite->path), row.iterations);
}

// Google Benchmark crashes when it fits a complexity to nothing but skipped runs. So whether a
// benchmark skips itself shows only beside the rest of its family.
void LookInFamily(const SuiteSide& side, size_t index, Round round, Failure& failure) {
  const std::string& name = side.benchmark.name;
  std::string family = Pattern::Exactly(name.substr(0, name.find('/') + 1));
  family.pop_back();
  if (failure.kind != Failure::kCrashed || failure.amount != SIGSEGV || family == "^") return;
  round.seconds = 1e-6;
  const SuiteRun run(*side.suite, index, round);
  const Outcome outcome = round.Run({{index, run.Start(family, name)}})[index];
  const Failure own = SampleOf(side, run, outcome, /*shared=*/true).failure;
  if (own.kind == Failure::kSkipped || own.kind == Failure::kReported) failure = own;
}

std::map<size_t, Sample> Take(const std::vector<SuiteSide>& sides, const Round& round) {
  std::map<size_t, SuiteRun> runs;
  std::map<size_t, Command> commands;
  std::map<size_t, Sample> samples;
  for (const size_t side : round.order) {
    samples[side].failure = {Failure::kAbsent};
    if (sides[side].suite == nullptr) continue;
    const std::string& name = sides[side].benchmark.name;
    const SuiteRun& run = runs.try_emplace(side, *sides[side].suite, side, round).first->second;
    commands[side] = run.Start(Pattern::Exactly(name), name);
  }
  for (const auto& [side, outcome] : round.Run(commands)) {
    samples[side] =
        SampleOf(sides[side], runs.at(side), outcome, round.sharing == Sharing::kAtOnce);
    LookInFamily(sides[side], side, round, samples[side].failure);
  }
  return samples;
}

std::map<size_t, Sample> TakeRelinked(std::vector<SuiteSide> sides, const Round& round) {
  if (!sides[0].suite->relink) return round.Without();
  return round.IfRelinked([&] {
    std::deque<Suite> suites;
    for (SuiteSide& side : sides)
      side.suite = &suites.emplace_back(side.suite->relink(*side.suite, *round.placement));
    return Take(sides, round);
  });
}

// Whether the library's own instructions are not yet drowned.
bool IsTooShort(const std::pair<const size_t, Sample>& counted) {
  const Amounts& amounts = counted.second.amounts;
  return amounts.contains(Metric::kIterations) &&
         amounts.at(Metric::kInstructions) * amounts.at(Metric::kIterations) < 2000 * kMostOverhead;
}

}  // namespace

Sampler SuiteSampler(std::vector<SuiteSide> sides) {
  return [sides = std::move(sides), count_seconds = 0.02](Round round) mutable {
    // Any process may chance to wait, above all on a busy machine. A benchmark does so every time.
    const auto waited = [&](const auto& taken) {
      return taken.second.needs == Sharing::kInTurn && round.sharing != Sharing::kInTurn &&
             !AsksForRealTime(sides[taken.first].benchmark.name);
    };
    for (int waits = 0;;) {
      if (round.counted) round.seconds = count_seconds;
      std::map<size_t, Sample> samples =
          round.stage == Stage::kRelinked ? TakeRelinked(sides, round) : Take(sides, round);
      if (std::ranges::any_of(samples, waited) && ++waits < 3) continue;
      if (count_seconds > 0.1 || std::ranges::none_of(samples, IsTooShort)) return samples;
      count_seconds *= 10;
    }
  };
}

}  // namespace algorace
