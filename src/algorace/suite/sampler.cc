#include "algorace/suite/sampler.h"

#include <algorithm>
#include <csignal>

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

constexpr long kWaitsOfAnyProcess = 2;  // Just to start and to end,
constexpr long kWaitsByChance = 5;      // and seldom a few times more.
constexpr double kLeastWait = 0.02;     // Of the CPU time.

// Whether the timed loop blocked of its own accord. Its real time exceeds its CPU time if it is
// preempted too, and the process may have blocked in its set-up. So either it blocked in every
// iteration, or it was off the processor for longer than it was ever kept from it.
bool Blocked(const Recorded& run, const Usage& usage) {
  const double cpu_seconds = 1e-9 * Middle(run.cpu_times) * run.iterations;
  const double off_seconds = 1e-9 * Middle(run.real_times) * run.iterations - cpu_seconds;
  const auto waits = static_cast<double>(usage.waits);
  if (waits <= std::min<double>(kWaitsOfAnyProcess, run.iterations)) return false;
  const double excused = waits >= run.iterations + kWaitsByChance ? 0 : usage.queued_seconds;
  return off_seconds > excused + kLeastWait * cpu_seconds;
}

// Repetitions within one process are one sample.
Sample Timed(const std::string& name, const Recorded& run, const Outcome& outcome, bool shared) {
  const Usage& usage = outcome.usage;
  const bool blocked = Blocked(run, usage);
  Sample sample;
  sample.amounts = {{Metric::kTime, Middle(run.times())},
                    {Metric::kRealTime, Middle(run.real_times)},
                    {Metric::kLoopSeconds, 1e-9 * Middle(run.real_times) * run.iterations},
                    {Metric::kPeakBytes, usage.peak_bytes}};
  sample.beyond_cpu_time =
      blocked || run.threads > 1 || (!usage.alone && HasPart(name, "process_time"));
  if (!usage.alone && sample.beyond_cpu_time) {
    sample.amounts[Metric::kParallelCpuTime] =
        Middle(run.real_times) * usage.cpu_seconds / outcome.seconds;
  }
  // The other side's share of a core would drown a short wait.
  const bool may_block = blocked || (shared && usage.waits > kWaitsByChance);
  if (run.by_real_time || may_block || IsLarge(usage)) sample.needs = Sharing::kInTurn;
  if (!usage.alone) sample.needs = Sharing::kAnyCore;
  if (usage.alone && run.by_real_time && blocked)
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
  if (!outcome.observed.files.empty()) return {{}, {}, {}, outcome.observed};
  if (!run.callgrind) return Timed(name, row, outcome, shared);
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
  // All sides of a round go by one clock, so that preemption cannot hit only the one that waited.
  const auto needs_wall_clock = [&](const auto& taken) {
    return taken.second.beyond_cpu_time || AsksForRealTime(sides[taken.first].benchmark.name);
  };
  if (std::ranges::none_of(samples, needs_wall_clock)) {
    for (auto& [side, sample] : samples) {
      if (sample.amounts.contains(Metric::kTime))
        sample.amounts[Metric::kRealTime] = sample.amounts[Metric::kTime];
    }
  }
  return samples;
}

// Whether the library's own instructions are not yet drowned.
bool IsTooShort(const std::pair<const size_t, Sample>& counted) {
  const Amounts& amounts = counted.second.amounts;
  return amounts.contains(Metric::kIterations) &&
         amounts.at(Metric::kInstructions) * amounts.at(Metric::kIterations) < 2000 * kMostOverhead;
}

}  // namespace

Sampler SuiteSampler(std::vector<SuiteSide> sides) {
  return
      [sides = std::move(sides), count_seconds = 0.02, known_to_wait = false](Round round) mutable {
        // Any process may chance to wait, above all on a busy machine. A benchmark does so every
        // time.
        const auto waited = [&](const auto& taken) {
          return taken.second.needs == Sharing::kInTurn && round.sharing != Sharing::kInTurn &&
                 !AsksForRealTime(sides[taken.first].benchmark.name);
        };
        for (int waits = 0;;) {
          if (round.counted) round.seconds = count_seconds;
          std::map<size_t, Sample> samples = Take(sides, round);
          if (!known_to_wait && std::ranges::any_of(samples, waited) && ++waits < 3) continue;
          known_to_wait |= waits == 3;
          if (count_seconds > 0.1 || std::ranges::none_of(samples, IsTooShort)) return samples;
          count_seconds *= 10;
        }
      };
}

}  // namespace algorace
