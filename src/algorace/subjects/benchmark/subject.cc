#include "algorace/subjects/benchmark/subject.h"

#include <algorithm>
#include <csignal>
#include <span>
#include <utility>

#include "algorace/base/quote.h"
#include "algorace/measure/intervals.h"
#include "algorace/os/pattern.h"
#include "algorace/os/resources.h"
#include "algorace/subjects/benchmark/run.h"

namespace algorace {
namespace {

// Whether the process needs too much memory to run beside others. Every core may hold two processes
// at once, and together they should fill at most half of the machine's memory.
bool IsLarge(const Usage& usage) {
  constexpr double kLargeBytes = 0x1p30;
  constexpr int kMemorySharesPerCore = 4;
  static const double kMost = std::min(kLargeBytes, MachineBytes() / kMemorySharesPerCore /
                                                        static_cast<double>(UsableCores().size()));
  return usage.peak_bytes > kMost;
}

// A wait is a voluntary context switch. Any process has this many, just to start and to end.
constexpr long kWaitsOfAnyProcess = 2;
// A process that never blocks in its loop seldom has more waits than this.
constexpr long kWaitsByChance = 5;
// Time off the processor counts as blocking only above this share of the CPU time.
constexpr double kLeastWait = 0.02;

// Whether the timed loop blocked, as on I/O or a lock.
enum class Blocking { kNone, kPossible, kSure };

// Real time above CPU time does not prove blocking, because preemption has the same effect. Nor do
// waits, which may come from the set-up. So to be sure, the loop must have lost time, and either
// have waited in every iteration, or have lost more than the process spent in the run queue.
Blocking BlockingOf(const Recorded& run, const Usage& usage) {
  const double cpu_seconds = 1e-9 * Median(run.cpu_times) * run.iterations;
  const double off_seconds = 1e-9 * Median(run.real_times) * run.iterations - cpu_seconds;
  const auto waits = static_cast<double>(usage.waits);
  const double lost_seconds = off_seconds - kLeastWait * cpu_seconds;
  if (lost_seconds <= 0 || waits <= std::min<double>(kWaitsOfAnyProcess, run.iterations))
    return Blocking::kNone;
  if (waits >= run.iterations + kWaitsByChance || lost_seconds > usage.queued_seconds)
    return Blocking::kSure;
  return waits > kWaitsOfAnyProcess ? Blocking::kPossible : Blocking::kNone;
}

// Turns a timed run into a sample, and works out how the benchmark may share the machine. The
// repetitions within one process give one sample, their median. `shared` says whether the other
// side ran on the same core at the same time.
Sample Timed(const std::string& name, const Recorded& run, const Outcome& outcome, bool shared) {
  const Usage& usage = outcome.usage;
  const Blocking blocking = BlockingOf(run, usage);
  const bool blocked = blocking == Blocking::kSure;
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
  // On a shared core, the time that the other side takes would hide a short wait.
  const bool may_block = blocked || (shared && usage.waits > kWaitsByChance);
  if (run.by_real_time || may_block || IsLarge(usage)) sample.needs = Sharing::kInTurn;
  if (!usage.alone) sample.needs = Sharing::kAnyCore;
  if (usage.alone && run.by_real_time && blocking != Blocking::kNone) {
    sample.uncountable = blocked
                             ? "its time includes waiting, which a count cannot see"
                             : "its time may include waiting, and the machine is too busy to tell";
  }
  return sample;
}

// The count of the loop that `run` reports. The runs in which the library chose the number of
// iterations come before it, and a MemoryManager and a ProfilerManager each get a run after it.
Count TimedLoop(const Callgrind& callgrind, const std::string& name, const Recorded& run,
                const std::string& executable, Stage stage) {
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
  if (stage == Stage::kGrowth && run.threads == 1)
    count.uncountable.clear();  // Pauses are left out.
  if (callgrind.StartedAnother())
    count.uncountable = "it starts another process, whose work a count misses";
  if (HasPart(name, "manual_time"))
    count.uncountable = "it uses manual timing, so a count cannot tell which part is timed";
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
  if (run.sampler) return run.sampler->OfTimedLoops();
  if (!run.callgrind) return Timed(name, row, outcome, shared);
  if (row.aggregates_only) return {{.uncountable = "it reports aggregates only"}};
  if (recording.benchmarks.size() > 1)
    return {{.uncountable = "it does not run alone, as when its name is not unique"}};
  return PerIteration(TimedLoop(*run.callgrind, name, row, side.suite->path, run.stage()),
                      row.iterations);
}

// Google Benchmark crashes when it fits a complexity to nothing but skipped runs. So after a
// segmentation fault, this runs the benchmark again with the rest of its family. If it turns out to
// skip itself or to report an error, that replaces `failure`.
void RecheckWithFamily(const SuiteSide& side, size_t index, Round round, Failure& failure) {
  const std::string& name = side.benchmark.name;
  std::string family = Pattern::Exactly(name.substr(0, name.find('/') + 1));
  family.pop_back();
  if (failure.kind != Failure::kCrashed || failure.amount != SIGSEGV || family == "^") return;
  constexpr double kShortestSeconds = 1e-6;
  round.seconds = kShortestSeconds;
  SuiteRun run(*side.suite, index, round);
  const Outcome outcome = round.Run({{index, run.Start(family, {name})}})[index];
  const Failure own = SampleOf(side, run, outcome, /*shared=*/true).failure;
  if (own.kind == Failure::kSkipped || own.kind == Failure::kReported) failure = own;
}

// Whether two different programs ran at about the same addresses, as they do without address
// randomisation. After each switch between them, the branch predictor then takes a changed function
// for its twin on the other side. With frequent switches, that can favour either by a tenth.
bool RanAtSameAddresses(const std::vector<SuiteSide>& sides,
                        const std::map<size_t, SuiteRun>& runs) {
  constexpr double kLeastDistanceBytes = 0x1p20;
  return runs.size() == 2 && sides.front().suite != sides.back().suite &&
         std::abs(runs.at(0).EntryAddress() - runs.at(1).EntryAddress()) < kLeastDistanceBytes;
}

// Whether a counted run was too short for Google Benchmark's own instructions to be negligible. A
// count that gives no verdict anyway is not worth repeating.
bool IsTooShort(const std::pair<const size_t, Sample>& counted) {
  constexpr int kLeastCountOverOverhead = 2000;
  const Amounts& amounts = counted.second.amounts;
  return amounts.contains(Metric::kIterations) && counted.second.uncountable.empty() &&
         amounts.at(Metric::kInstructions) * amounts.at(Metric::kIterations) <
             kLeastCountOverOverhead * kMostOverhead;
}

class Benchmarks : public Subject {
 public:
  explicit Benchmarks(std::vector<SuiteSide> sides) : sides_(std::move(sides)) {}

  Samples Take(const Round& asked) override {
    Round round = asked;
    // Any process may wait by chance, above all on a busy machine, but a benchmark that blocks does
    // so every time. So a round that shows a wait is repeated before it is believed.
    const auto waited = [&](const auto& taken) {
      if (AsksForRealTime(sides_[taken.first].benchmark.name))
        return !round.counted && !taken.second.uncountable.empty();
      return taken.second.needs == Sharing::kInTurn && round.sharing != Sharing::kInTurn;
    };
    for (int waits = 0;;) {
      if (round.counted) round.seconds = count_seconds_;
      round.may_interleave = !same_addresses_;
      Samples samples = RunOnce(round);
      if (!known_to_wait_ && std::ranges::any_of(samples, waited) && ++waits < kWaitsToBeSure)
        continue;
      known_to_wait_ |= waits == kWaitsToBeSure;
      if (count_seconds_ == kLongCountSeconds || std::ranges::none_of(samples, IsTooShort))
        return samples;
      count_seconds_ = kLongCountSeconds;
    }
  }

 private:
  static constexpr int kWaitsToBeSure = 3;  // Rounds in a row that must show a wait.
  // A counted run starts with the short length, and moves to the long one if IsTooShort.
  static constexpr double kShortCountSeconds = 0.02;
  static constexpr double kLongCountSeconds = 0.2;

  Samples RunOnce(const Round& round) {
    std::map<size_t, SuiteRun> runs;
    std::map<size_t, Command> commands;
    Samples samples;
    for (const size_t side : round.order) {
      samples[side].failure = {Failure::kAbsent};
      if (sides_[side].suite == nullptr) continue;
      const std::string& name = sides_[side].benchmark.name;
      SuiteRun& run = runs.try_emplace(side, *sides_[side].suite, side, round).first->second;
      commands[side] = run.Start(Pattern::Exactly(name), {name});
    }
    for (const auto& [side, outcome] : round.Run(commands)) {
      samples[side] =
          SampleOf(sides_[side], runs.at(side), outcome, round.sharing == Sharing::kAtOnce);
      RecheckWithFamily(sides_[side], side, round, samples[side].failure);
    }
    if (round.sharing == Sharing::kAtOnce && !round.counted) {
      // Random addresses can be close by chance, but hardly twice in a row.
      const bool last_time = std::exchange(same_addresses_, RanAtSameAddresses(sides_, runs));
      if (last_time && same_addresses_)
        samples[1].note = "its addresses are not randomised, which may favour a side";
    }
    // All sides of a round go by one clock, so that preemption cannot hit only the one that waited.
    const auto needs_wall_clock = [&](const auto& taken) {
      return taken.second.beyond_cpu_time || AsksForRealTime(sides_[taken.first].benchmark.name);
    };
    if (std::ranges::none_of(samples, needs_wall_clock)) {
      for (auto& [side, sample] : samples) {
        if (sample.amounts.contains(Metric::kTime))
          sample.amounts[Metric::kRealTime] = sample.amounts[Metric::kTime];
      }
    }
    return samples;
  }

  std::vector<SuiteSide> sides_;
  double count_seconds_ = kShortCountSeconds;
  bool known_to_wait_ = false;
  bool same_addresses_ = false;  // In the last round in which the sides shared a core.
};

}  // namespace

SharedSubject BenchmarkSubject(std::vector<SuiteSide> sides) {
  return std::make_shared<Benchmarks>(std::move(sides));
}

}  // namespace algorace
