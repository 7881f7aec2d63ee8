#include "algorace/suite/suite.h"

#include <algorithm>
#include <filesystem>
#include <map>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "algorace/algorace.h"
#include "algorace/base/quote.h"
#include "algorace/os/files.h"
#include "algorace/os/pattern.h"
#include "algorace/os/process.h"
#include "algorace/stats/intervals.h"

namespace algorace {
namespace {

std::string Describe(const Outcome& outcome) {
  const std::string words = LastWords(outcome.errors, 200);
  return outcome.Describe() + (words.empty() ? "" : ": " + words);
}

// Drops Google Benchmark's banner, which would crowd out the cause of a failure.
std::string WithoutBanner(const std::string& errors) {
  static const Pattern kBanner(
      "^([0-9]{4}-[0-9]{2}-[0-9]{2}T|Running |Run on |CPU Caches:|  L[0-9] |Load Average:|"
      "\\*\\*\\*WARNING|algorace_[a-z]+: |The value passed to --benchmark_min_time)");
  const std::vector<std::string> lines = absl::StrSplit(
      errors, '\n', [](absl::string_view line) { return !kBanner.FoundIn(std::string(line)); });
  return absl::StrJoin(lines, "\n");
}

}  // namespace

std::vector<Benchmark> Suite::List(const std::string& filter) const {
  Command command{.arguments = {path}, .timeout = timeout};
  command.arguments.insert(command.arguments.end(), arguments.begin(), arguments.end());
  command.arguments.emplace_back("--benchmark_list_tests=true");
  if (!filter.empty()) command.arguments.push_back("--benchmark_filter=" + filter);
  const Outcome outcome = Run(command);
  if (!outcome.ok()) throw Error(path + " cannot list its benchmarks: it " + Describe(outcome));

  std::vector<Benchmark> benchmarks;
  std::map<std::string, size_t> seen;
  for (const absl::string_view line : absl::StrSplit(outcome.output, '\n', absl::SkipEmpty())) {
    benchmarks.push_back({std::string(line), ++seen[std::string(line)]});
  }
  return benchmarks;
}

Measured<std::vector<Recorded>> Suite::Record(const std::vector<std::string>& names, double seconds,
                                              std::vector<std::string> launcher) const {
  const TemporaryFolder folder;
  const std::string file = folder.path() / "run.json";  // Benchmarks may print to standard output.
  Command command{.arguments = std::move(launcher),
                  .environment = {"LD_BIND_NOW=1"},  // Keeps the linker out of the timed loop.
                  .timeout = timeout,
                  .output_limit = 0};
  const auto exactly = [](std::string* out, const std::string& name) {
    *out += Pattern::Exactly(name);
  };
  // The last flag wins, so the user's can change the duration but not what we read.
  std::vector<std::string>& words = command.arguments;
  words.insert(words.end(), {path, absl::StrCat("--benchmark_min_time=", seconds)});
  words.insert(words.end(), arguments.begin(), arguments.end());
  words.insert(words.end(), {"--benchmark_filter=" + absl::StrJoin(names, "|", exactly),
                             "--benchmark_out=" + file, "--benchmark_out_format=json"});
  Outcome outcome = Run(command);

  if (absl::StrContains(outcome.errors, "Failed to match any benchmarks")) {
    return Status{Status::kAbsent};
  }
  if (!outcome.ok()) {
    outcome.errors = WithoutBanner(outcome.errors);
    const bool hung = outcome.end == Outcome::End::kTimedOut;
    return Status{hung ? Status::kHung : Status::kFailed, Describe(outcome)};
  }
  if (!std::filesystem::exists(file)) return Status{Status::kFailed, "wrote no result"};
  try {
    return ParseRecording(ReadText(file), "its result").benchmarks;
  } catch (const Error& error) {
    return Status{Status::kFailed, absl::StrCat("ended early: ", error.what())};
  }
}

Measured<double> Suite::Time(const Benchmark& benchmark) const {
  const Measured<Recorded> run =
      Find(Record({benchmark.name}, kRunSeconds), benchmark.UniqueName());
  if (!run.ok()) return run.status;
  return Median(run->times).value;  // Repetitions within one process are one sample.
}

Measured<Recorded> Find(const Measured<std::vector<Recorded>>& run, const std::string& name) {
  if (!run.ok()) return run.status;
  const auto found = std::ranges::find(*run, name, &Recorded::name);
  if (found == run->end()) return Status{Status::kFailed, "is listed but reported nothing"};
  if (!found->status.ok()) return found->status;
  return *found;
}

}  // namespace algorace
