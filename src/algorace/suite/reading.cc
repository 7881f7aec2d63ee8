#include "algorace/suite/reading.h"

#include <algorithm>
#include <csignal>
#include <deque>
#include <filesystem>
#include <optional>

#include "absl/strings/match.h"
#include "absl/strings/str_format.h"
#include "algorace/base/quote.h"
#include "algorace/os/files.h"
#include "algorace/os/pattern.h"

namespace algorace {
namespace {

constexpr double kValgrindPatience = 10;

class SuiteRun {
 public:
  explicit SuiteRun(const Request& request) : request_(request) {
    if (request.counted) callgrind_.emplace(/*simulate_branches=*/false);
  }

  Command Start(const std::string& filter) const {
    // With no decimal point, the number reads the same in every locale.
    Command command = request_.suite->Start(
        {absl::StrFormat("--benchmark_min_time=%.0fe-6", request_.seconds * 1e6)},
        {"--benchmark_filter=" + filter, "--benchmark_out=" + file_.string(),
         "--benchmark_out_format=json"});
    command.output_limit = 0;
    command.core = request_.core;
    command.timeout += 10 * request_.seconds;  // As long as the library may take for them.
    // Any warm-up at all keeps a cold first call from being the sample. The runs in which the
    // library finds the number of iterations do the rest. A fixed number may be all that the loop
    // can bear. Unlike the flag, the variable does no harm in versions that lack it.
    if (!HasPart(request_.benchmark.name, "iterations:")) {
      std::ranges::replace(command.environment, std::string("BENCHMARK_MIN_WARMUP_TIME=0"),
                           std::string("BENCHMARK_MIN_WARMUP_TIME=1e-9"));
    }
    if (callgrind_) {
      callgrind_->Launch(command.arguments);
      command.timeout *= kValgrindPatience;
    }
    return command;
  }

  Measured<Reading> Read(const Outcome& outcome) const {
    request_.suite->CheckDeadline(outcome);
    const Measured<Recording> recording = ReadRecording(outcome);
    if (!recording.ok()) {
      folder_.RequireRoom();
      return recording.status;
    }
    const std::vector<Recorded>& runs = recording->benchmarks;
    const auto run = std::ranges::find(runs, request_.benchmark.UniqueName(), &Recorded::name);
    if (run == runs.end()) return Status{Status::kAbsent};
    if (!run->status.ok()) return run->status;
    Reading reading{*run, recording->context, outcome.usage, outcome.seconds};
    if (callgrind_) {
      reading.count = callgrind_->TimedLoop(*run, request_.suite->path);
      if (runs.size() > 1)
        reading.count = {.blind = "it does not run alone, as when its name is not unique"};
    }
    return reading;
  }

 private:
  Measured<Recording> ReadRecording(const Outcome& outcome) const {
    const bool written = std::filesystem::exists(file_);
    const bool empty = !written || std::filesystem::is_empty(file_);
    if (empty && absl::StrContains(outcome.errors, "Failed to match any benchmarks")) {
      return Status{Status::kAbsent};
    }
    if (!outcome.ok()) {
      const bool hung = outcome.end == Outcome::End::kTimedOut;
      return Status{hung ? Status::kHung : Status::kFailed, DescribeFailure(outcome)};
    }
    if (!written) return Status{Status::kFailed, "wrote no result"};
    try {
      return ParseRecording(ReadText(file_), "its result");
    } catch (const Error& error) {
      return Status{Status::kFailed, std::string("ended early: ") + error.what()};
    }
  }

  const Request& request_;
  TemporaryFolder folder_;
  std::filesystem::path file_ =
      folder_.path() / "run.json";  // Benchmarks may print what they like.
  std::optional<Callgrind> callgrind_;
};

// Google Benchmark crashes when it fits a complexity to nothing but skipped runs. So whether a
// benchmark skips itself shows only beside the rest of its family.
std::optional<Status> SkipInFamily(Request request) {
  const std::string& name = request.benchmark.name;
  std::string family = Pattern::Exactly(name.substr(0, name.find('/') + 1));
  family.pop_back();
  if (family == "^") return std::nullopt;
  request.seconds = 1e-6;
  const SuiteRun run(request);
  const Status status = run.Read(Run(run.Start(family))).status;
  const bool its_own = status.kind == Status::kSkipped || status.message.starts_with("reported ");
  return its_own ? std::optional(status) : std::nullopt;
}

}  // namespace

std::vector<Measured<Reading>> TakeReadings(const std::vector<Request>& requests) {
  std::deque<SuiteRun> runs;
  std::vector<Command> commands;
  for (const Request& request : requests) {
    commands.push_back(runs.emplace_back(request).Start(Pattern::Exactly(request.benchmark.name)));
    commands.back().timeout *= static_cast<double>(requests.size());  // They may share a core.
  }
  const std::vector<Outcome> outcomes = RunTogether(commands);
  std::vector<Measured<Reading>> readings;
  for (size_t i = 0; i < requests.size(); ++i) {
    Status& status = readings.emplace_back(runs[i].Read(outcomes[i])).status;
    if (outcomes[i].end == Outcome::End::kSignalled && outcomes[i].code == SIGSEGV) {
      status = SkipInFamily(requests[i]).value_or(status);
    }
  }
  return readings;
}

}  // namespace algorace
