#include "algorace/subjects/benchmark/subject.h"

#include <algorithm>
#include <csignal>
#include <span>

#include "algorace/base/quote.h"
#include "algorace/measure/intervals.h"
#include "algorace/os/pattern.h"
#include "algorace/os/resources.h"
#include "algorace/subjects/benchmark/run.h"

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
  const double cpu_seconds = 1e-9 * Median(run.cpu_times) * run.iterations;
  const double off_seconds = 1e-9 * Median(run.real_times) * run.iterations - cpu_seconds;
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
  sample.amounts = {{Metric::kTime, Median(run.times())},
                    {Metric::kRealTime, Median(run.real_times)},
                    {Metric::kLoopSeconds, 1e-9 * Median(run.real_times) * run.iterations},
                    {Metric::kPeakBytes, usage.peak_bytes}};
  sample.beyond_cpu_time =
      blocked || run.threads > 1 || (!usage.alone && HasPart(name, "process_time"));
  if (!usage.alone && sample.beyond_cpu_time) {
    sample.amounts[Metric::kParallelCpuTime] =
        Median(run.real_times) * usage.cpu_seconds / outcome.seconds;
  }
  // The other side's share of a core would drown a short wait.
  const bool may_block = blocked || (shared && usage.waits > kWaitsByChance);
  if (run.by_real_time || may_block || IsLarge(usage)) sample.needs = Sharing::kInTurn;
  if (!usage.alone) sample.needs = Sharing::kAnyCore;
  if (usage.alone && run.by_real_time && blocked)
    sample.blind = "its time includes waiting, which a count cannot see";
  return sample;
}

// The count of the loop that `run` reports. The runs in which the library chose the number of
// iterations come before it, and a MemoryManager and a ProfilerManager each get a run after it.
Count TimedLoop(const Callgrind& callgrind, const std::string& name, const Recorded& run,
                const std::string& executable) {
  std::vector<Count> dumps = callgrind.Dumps();
  if (!dumps.empty() && dumps.back().profiled) dumps.pop_back();
  if (!dumps.empty() && run.memory_managed) dumps.pop_back();
  Count count;
  if (dumps.size() >= run.threads) {
    for (const Count& of_thread : std::span(dumps).last(run.threads)) count += of_thread;
  }
  if (count.instructions == 0) {
    callgrind.RequireRoom();
    throw Error(
        "cannot count " + Quote(name, 100) + " in " + executable +
        ": Callgrind saw no instruction in a timed loop. Is Google Benchmark stripped of its "
        "symbols, or inlined by link-time optimisation?");
  }
  if (callgrind.StartedAnother())
    count.blind = "it starts another process, whose work a count misses";
  if (HasPart(name, "manual_time"))
    count.blind = "it is timed by hand, and a count cannot tell which part";
  return count;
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
  return PerIteration(TimedLoop(*run.callgrind, name, row, side.suite->path), row.iterations);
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

Samples RunOnce(const std::vector<SuiteSide>& sides, const Round& round) {
  std::map<size_t, SuiteRun> runs;
  std::map<size_t, Command> commands;
  Samples samples;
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

class Benchmarks : public Subject {
 public:
  explicit Benchmarks(std::vector<SuiteSide> sides) : sides_(std::move(sides)) {}

  Samples Take(const Round& asked) override {
    Round round = asked;
    // Any process may chance to wait, above all on a busy machine. A benchmark does so every time.
    const auto waited = [&](const auto& taken) {
      return taken.second.needs == Sharing::kInTurn && round.sharing != Sharing::kInTurn &&
             !AsksForRealTime(sides_[taken.first].benchmark.name);
    };
    for (int waits = 0;;) {
      if (round.counted) round.seconds = count_seconds_;
      Samples samples = RunOnce(sides_, round);
      if (!known_to_wait_ && std::ranges::any_of(samples, waited) && ++waits < kWaitsToBeSure)
        continue;
      known_to_wait_ |= waits == kWaitsToBeSure;
      if (count_seconds_ == kLongCountSeconds || std::ranges::none_of(samples, IsTooShort))
        return samples;
      count_seconds_ = kLongCountSeconds;
    }
  }

 private:
  static constexpr int kWaitsToBeSure = 3;
  static constexpr double kShortCountSeconds = 0.02;
  static constexpr double kLongCountSeconds = 0.2;

  std::vector<SuiteSide> sides_;
  double count_seconds_ = kShortCountSeconds;
  bool known_to_wait_ = false;
};

}  // namespace

SharedSubject BenchmarkSubject(std::vector<SuiteSide> sides) {
  return std::make_shared<Benchmarks>(std::move(sides));
}

}  // namespace algorace
