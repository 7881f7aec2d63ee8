#include "algorace/suite/sampler.h"

#include <algorithm>
#include <csignal>
#include <deque>
#include <filesystem>
#include <optional>

#include "absl/strings/str_format.h"
#include "algorace/os/files.h"
#include "algorace/os/pattern.h"
#include "algorace/stats/intervals.h"
#include "algorace/suite/callgrind.h"

namespace algorace {
namespace {

constexpr double kValgrindPatience = 10;
constexpr double kMostSharedBytes = 1 << 30;

// A process gives up the processor once or twice just to start and to end, and seldom a few times
// more. One that shares its core takes twice its CPU time without any wait.
bool Waited(const Recorded& run, const Usage& usage, bool shared) {
  const auto waits = static_cast<double>(usage.waits);
  return waits > std::min(2.0, run.iterations) &&
         Median(run.real_times).value >
             (shared && waits <= 5 ? 2.2 : 1.1) * Median(run.cpu_times).value;
}

// Repetitions within one process are one sample.
Sample Timed(const Recorded& run, const Usage& usage, bool shared) {
  const bool waited = Waited(run, usage, shared);
  Sample sample;
  sample.amounts = {{Metric::kTime, Median(run.times()).value},
                    {Metric::kPeakBytes, usage.peak_bytes}};
  sample.amounts[Metric::kRealTime] =
      Median(waited && !run.by_real_time ? run.real_times : run.times()).value;
  if (run.by_real_time || waited || usage.peak_bytes > kMostSharedBytes)
    sample.needs = Sharing::kInTurn;
  if (!usage.alone) sample.needs = Sharing::kAnyCore;
  if (usage.alone && run.by_real_time && Waited(run, usage, false))
    sample.blind = "its time includes waiting, which a count cannot see";
  return sample;
}

class SuiteRun {
 public:
  SuiteRun(const SuiteSide& side, const Round& round) : side_(side), round_(round) {
    if (round.counted) callgrind_.emplace(/*simulate_branches=*/false);
  }

  Command Start(const std::string& filter) const {
    // With no decimal point, the number reads the same in every locale.
    Command command =
        side_.suite->Start({absl::StrFormat("--benchmark_min_time=%.0fe-6", round_.seconds * 1e6)},
                           {"--benchmark_filter=" + filter, "--benchmark_out=" + file_.string(),
                            "--benchmark_out_format=json"});
    command.output_limit = 0;
    command.timeout += 10 * round_.seconds;  // As long as the library may take for them.
    // Any warm-up at all keeps a cold first call from being the sample. The runs in which the
    // library finds the number of iterations do the rest. A fixed number may be all that the loop
    // can bear. Unlike the flag, the variable does no harm in versions that lack it.
    if (!HasPart(side_.benchmark.name, "iterations:")) {
      std::ranges::replace(command.environment, std::string("BENCHMARK_MIN_WARMUP_TIME=0"),
                           std::string("BENCHMARK_MIN_WARMUP_TIME=1e-9"));
    }
    if (callgrind_) {
      callgrind_->Launch(command.arguments);
      command.timeout *= kValgrindPatience;
    }
    return command;
  }

  Sample Read(const Outcome& outcome) const {
    Recording recording;
    if (const Failure failure = ReadRecording(outcome, recording)) {
      folder_.RequireRoom();
      return {{failure}};
    }
    const std::string name = side_.benchmark.UniqueName();
    if (!recording.benchmarks.contains(name)) return {{{Failure::kAbsent}}};
    const Recorded& run = recording.benchmarks[name];
    if (run.failure) return {{run.failure}};
    if (side_.suite->context.empty()) side_.suite->context = recording.context;
    if (!callgrind_) return Timed(run, outcome.usage, round_.sharing == Sharing::kAtOnce);
    if (run.aggregates_only) return {{.blind = "it reports aggregates only"}};
    if (recording.benchmarks.size() > 1)
      return {{.blind = "it does not run alone, as when its name is not unique"}};
    return PerIteration(callgrind_->TimedLoop(name, run, side_.suite->path), run.iterations);
  }

 private:
  Failure ReadRecording(const Outcome& outcome, Recording& recording) const {
    const bool written = std::filesystem::exists(file_);
    if ((!written || std::filesystem::is_empty(file_)) && MatchedNothing(outcome))
      return {Failure::kAbsent};
    if (outcome.failure) return WithoutBanner(outcome);
    if (!written) return {Failure::kNoResult};
    try {
      recording = ParseRecording(ReadText(file_), "its result");
      return {};
    } catch (const Error& error) {
      return {Failure::kNoResult, 0, error.what()};
    }
  }

  const SuiteSide& side_;
  const Round& round_;
  TemporaryFolder folder_;
  std::filesystem::path file_ = folder_.path() / "run.json";  // Standard output is anyone's.
  std::optional<Callgrind> callgrind_;
};

// Google Benchmark crashes when it fits a complexity to nothing but skipped runs. So whether a
// benchmark skips itself shows only beside the rest of its family.
void LookInFamily(const SuiteSide& side, Round round, Failure& failure) {
  const std::string& name = side.benchmark.name;
  std::string family = Pattern::Exactly(name.substr(0, name.find('/') + 1));
  family.pop_back();
  if (failure.kind != Failure::kCrashed || failure.amount != SIGSEGV || family == "^") return;
  round.seconds = 1e-6;
  const SuiteRun run(side, round);
  const Failure own = run.Read(round.Run({run.Start(family)})[0]).failure;
  if (own.kind == Failure::kSkipped || own.kind == Failure::kReported) failure = own;
}

std::map<size_t, Sample> Take(const std::vector<SuiteSide>& sides, const Round& round) {
  std::deque<SuiteRun> runs;
  std::vector<Command> commands;
  for (const size_t side : round.order) {
    if (sides[side].suite == nullptr) continue;
    commands.push_back(
        runs.emplace_back(sides[side], round).Start(Pattern::Exactly(sides[side].benchmark.name)));
  }
  const std::vector<Outcome> outcomes = round.Run(commands);
  std::map<size_t, Sample> samples;
  for (size_t next = 0; const size_t side : round.order) {
    samples[side].failure = {Failure::kAbsent};
    if (sides[side].suite == nullptr) continue;
    samples[side] = runs[next].Read(outcomes[next]);
    LookInFamily(sides[side], round, samples[side].failure);
    ++next;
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
  return [sides = std::move(sides), count_seconds = 0.02](Round round) mutable {
    while (true) {
      if (round.counted) round.seconds = count_seconds;
      std::map<size_t, Sample> samples = Take(sides, round);
      if (count_seconds > 0.1 || std::ranges::none_of(samples, IsTooShort)) return samples;
      count_seconds *= 10;
    }
  };
}

}  // namespace algorace
