#include "algorace/subjects/benchmark/run.h"

#include <algorithm>

#include "absl/strings/str_format.h"
#include "algorace/base/build.h"
#include "algorace/base/decimal.h"
#include "algorace/os/elf.h"
#include "algorace/os/placement.h"
#include "algorace/os/spool.h"

namespace algorace {
namespace {

// How many times longer a run may take under Valgrind.
constexpr double kValgrindSlowdown = 10;
// How many times a benchmark's minimum time the library may need to run it.
constexpr double kTimeoutPerMinTime = 10;

// The seconds that a benchmark sets for itself in a part of its name such as /min_time:2.000, or 0.
double OwnSeconds(const std::string& name, const std::string& part) {
  const size_t at = name.rfind(part);
  if (at == std::string::npos) return 0;
  const std::string rest = name.substr(at + part.size());
  return std::fmax(ParseDecimal(rest.substr(0, rest.find('/'))), 0);
}

}  // namespace

SuiteRun::SuiteRun(const Suite& suite, size_t side, const Round& round)
    : suite_(suite),
      side_(side),
      round_(round),
      linked_statically_(IsLinkedStatically(suite.path)) {
  if (round.counted && suite.IsSanitized())
    throw Error("Valgrind cannot run " + suite.path + ", since it is built with a sanitizer");
  if (round.counted) callgrind.emplace(round.stage);
  if (round.stage == Stage::kProfiled && !round.counted) sampler.emplace();
}

Command SuiteRun::Start(const std::string& filter, const std::vector<std::string>& names) {
  std::vector<std::string> flags = {"--benchmark_filter=" + filter,
                                    "--benchmark_out=" + file_.string(),
                                    "--benchmark_out_format=json"};
  // The minimum time is written without a decimal point, so that it parses in every locale. It has
  // a fixed width, so that its value does not shift anything in memory.
  const auto sets_length = [](const std::string& word) {
    return word.starts_with("--benchmark_min_time=");
  };
  if (std::ranges::none_of(suite_.arguments, sets_length)) {
    clock_factor_ = ClockFactor(names);
    flags.push_back(
        absl::StrFormat("--benchmark_min_time=%07.0fe-6", clock_factor_ * round_.seconds * 1e6));
  }
  // A static executable cannot preload the library that offsets the heap. Google Benchmark keeps a
  // copy of this text on the heap, which offsets it instead.
  if (linked_statically_) {
    flags.push_back("--benchmark_context=algorace_pad=" +
                    std::string(HeapPad(side_, round_.placement.value_or(0)), ' '));
  }
  Command command = suite_.Start(flags);
  command.environment.push_back("ALGORACE_ENTRY_FILE=" + absolute(entry_file_).string());
  // Without src/preload.cc, Google Benchmark turns address randomisation off in any case. Versions
  // after 1.9.5 would first fork a probe, which looks like a process that the benchmark started.
  command.fixed_addresses = linked_statically_;
  command.output_limit = 0;
  command.timeout *= static_cast<double>(names.size());
  for (const std::string& name : names) {
    command.timeout += kTimeoutPerMinTime * (round_.seconds + OwnSeconds(name, "/min_time:") +
                                             OwnSeconds(name, "/min_warmup_time:"));
  }
  // Even the shortest warm-up keeps a cold first call from being the sample, and the runs in which
  // the library chooses the number of iterations do the rest. A benchmark with a fixed number of
  // iterations gets none, since its loop may not tolerate more. This uses the variable, because
  // versions without warm-up ignore that but reject the flag.
  if (names.size() == 1 && !HasPart(names[0], "iterations:")) {
    std::ranges::replace(command.environment, std::string("BENCHMARK_MIN_WARMUP_TIME=0"),
                         std::string("BENCHMARK_MIN_WARMUP_TIME=1e-9"));
  }
  if (clock_factor_ > 1) {
    static const std::shared_ptr<const Spool> kLibrary = Spooled(kFastClock);
    command.preloads.push_back(kLibrary->path());
    command.environment.push_back(absl::StrFormat("ALGORACE_FAST_CLOCK=%.0f%s", clock_factor_,
                                                  absolute(clock_mark_).string()));
  }
  if (callgrind) {
    // The cost of a pause is the same at every size, so it hides no growth. It would hide a
    // slowdown.
    if (round_.stage == Stage::kGrowth) {
      callgrind->LaunchWithoutPauses(command.arguments);
    } else {
      callgrind->Launch(command.arguments);
    }
    command.timeout *= kValgrindSlowdown;
    command.most_bytes += Callgrind::kOverheadBytes;
  }
  if (sampler)
    sampler->Launch(command.environment, command.preloads, round_.sharing != Sharing::kAnyCore);
  if (round_.stage == Stage::kTraced) command.timeout *= kStraceTimeoutFactor;
  return command;
}

double SuiteRun::ClockFactor(const std::vector<std::string>& names) const {
  constexpr double kMostFactor = 1e5;
  constexpr double kMostShortSeconds = 0.3;  // A longer run stands for a run by hand.
  if (!suite_.shortens_min_time || linked_statically_ || round_.seconds > kMostShortSeconds)
    return 1;
  std::optional<double> shortest;
  for (const std::string& name : names) {
    const double own = OwnSeconds(name, "/min_time:");
    // The wall clock is left alone, since timeouts and sleeps go by it. A benchmark that follows it
    // would really run for as long as the flag says, and the flag grows by the factor.
    if (AsksForRealTime(name) && own == 0) return 1;
    if (!AsksForRealTime(name) && own > 0) shortest = std::min(own, shortest.value_or(own));
  }
  return std::clamp(std::floor(shortest.value_or(0) / round_.seconds), 1.0, kMostFactor);
}

double SuiteRun::EntryAddress() const {
  if (exists(entry_file_)) return ParseDecimal(ReadText(entry_file_));
  return static_cast<double>(FixedEntryAddress(suite_.path).value_or(0));
}

Failure SuiteRun::Read(const Outcome& outcome, Recording& recording) const {
  const bool written = std::filesystem::exists(file_);
  // The library creates the file, and starts to write it once the filter has matched something.
  if (written && is_empty(file_) &&
      (!outcome.failure || outcome.failure.kind == Failure::kExited)) {
    folder_.RequireRoom();
    return {Failure::kAbsent};
  }
  Failure failure = outcome.failure ? WithoutBanner(outcome) : Failure{Failure::kNoResult};
  try {
    if (written && !outcome.failure) {
      recording = ParseRecording(ReadText(file_), "its result");
      const double factor = clock_factor_ > 1 && exists(clock_mark_) ? clock_factor_ : 1;
      for (auto& [name, row] : recording.benchmarks) {
        for (double& time : row.cpu_times) time /= factor;
      }
      return {};
    }
  } catch (const Error& error) {
    failure.detail = error.what();
  }
  folder_.RequireRoom();
  return failure;
}

}  // namespace algorace
