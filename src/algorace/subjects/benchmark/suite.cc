#include "algorace/subjects/benchmark/suite.h"

#include <fcntl.h>

#include <algorithm>
#include <array>
#include <map>
#include <optional>

#include "absl/strings/match.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "algorace/base/json.h"
#include "algorace/base/quote.h"
#include "algorace/os/elf.h"
#include "algorace/os/files.h"
#include "algorace/os/pattern.h"

namespace algorace {
namespace {

constexpr size_t kLongestName = 4096;
constexpr const char* kMatchesNothing = "^no such benchmark$";

struct Listed : Outcome {
  bool by_library = false;  // Whether Google Benchmark ran: it creates the file of --benchmark_out.
};

Listed ListMatches(const Suite& suite, const std::string& filter) {
  // A suite with a file reporter of its own needs a file, and listing would empty the user's.
  const TemporaryFolder folder;
  const std::filesystem::path file = folder.path() / "list";
  std::vector<std::string> flags = {"--benchmark_list_tests=true", "--benchmark_format=console",
                                    "--benchmark_out=" + file.string()};
  if (!filter.empty()) flags.push_back("--benchmark_filter=" + filter);
  return {Run(suite.Start(flags)), exists(file)};
}

// Throws ListingError unless the file is a suite, or starts one. A file that shows no sign of
// Google Benchmark is probed with a filter that matches nothing. An unrelated program may ignore
// the flags and run on, so the probe has a short timeout, except for a script that passes on its
// arguments.
void RequireSuite(Suite suite) {
  constexpr double kProbeSeconds = 3.0;
  const auto section = [&](const char* name) {
    return ReadSection(suite.path, name).value_or(Section()).bytes;
  };
  const bool binary = ReadSection(suite.path, ".text").has_value();
  const std::string text =
      binary ? section(".dynstr") + section(".rodata")
             : ReadAll(FromDescriptor(Open(suite.path, O_RDONLY).get(), suite.path));
  const auto has = [&](const char* word) { return absl::StrContains(text, word); };
  if (binary ? has("libbenchmark") || has("benchmark_list_tests")
             : has("benchmark_") || has("list"))
    return;
  for (const auto& [sign, harness] :
       {std::pair("benchmark name", "catch2"), {"err%", "nanobench"}}) {
    if (!binary || !has(sign)) continue;
    const std::string path =
        suite.name.empty() ? std::filesystem::proximate(suite.path).string() : suite.name;
    throw ListingError(absl::StrFormat(
        "%s uses %s, not Google Benchmark. Give it as a command: --command %s --read %s",
        suite.path, harness, ShellWord("./" + path), harness));
  }
  const bool passes_on = !binary && (has("$@") || has("$*") || has("argv"));
  if (!passes_on) suite.timeout = std::min(suite.timeout, kProbeSeconds);
  const Listed probe = ListMatches(suite, kMatchesNothing);
  if (probe.by_library) return;
  if (passes_on && !probe.failure && probe.output != ListMatches(suite, "").output) return;
  throw ListingError(suite.path +
                     " is not a Google Benchmark suite, or cannot list its benchmarks" +
                     (probe.failure ? ": it " + Summary(probe.failure) : "") +
                     ". To time any other program, use --command");
}

size_t Occurrences(const std::string& part, const std::string& text) {
  size_t count = 0;
  for (size_t at = 0; (at = text.find(part, at)) != text.npos; at += part.size()) ++count;
  return count;
}

// The benchmark's name in a line of the list, which may start with something that the program
// printed without a line end. Only the executable's own filter can tell what is a name: a filter
// that matches one makes it appear more often than in `chatter`, the output when nothing matches.
std::optional<std::string> NameAtEnd(const Suite& suite, const std::string& line,
                                     const std::string& chatter) {
  const auto matches = [&](size_t size, bool whole) {
    const std::string end = line.substr(line.size() - size);
    const std::string exactly = Pattern::Exactly(end);
    const std::string listed =
        ListMatches(suite, whole ? exactly : "(" + exactly.substr(1) + ")").output;
    return Occurrences(end + "\n", listed) > Occurrences(end + "\n", chatter);
  };
  if (line.size() <= kLongestName && matches(line.size(), true)) return line;
  size_t size = 0;
  while (size < std::min(line.size(), kLongestName) && matches(size + 1, false)) ++size;
  // A name with a line end in it must not vanish.
  const bool ends_a_name = size == line.size();
  while (size > 0 && !matches(size, true)) --size;
  if (size == 0 && !ends_a_name) return std::nullopt;
  return size == 0 ? line : line.substr(line.size() - size);
}

}  // namespace

std::string Benchmark::UniqueName() const { return NumberedName(AsParsed(name), occurrence); }

std::vector<Benchmark> Suite::List(const std::string& filter) const {
  RequireSuite(*this);
  const Filter well_formed(filter);
  const Listed outcome = ListMatches(*this, filter);
  if (outcome.failure) {
    throw ListingError(path + " cannot list its benchmarks: it " + Summary(WithoutBanner(outcome)));
  }
  std::vector<std::string> lines =
      absl::StrSplit(outcome.output, absl::ByAnyChar({"\n\0", 2}), absl::SkipEmpty());

  // The library prints all names together, so anything else that the program prints lies before or
  // after them. This trims both ends. Such a message may equal a name, so the trimming stops only
  // after several names in a row.
  constexpr int kNamesToBeSure = 2;
  const std::string chatter = ListMatches(*this, kMatchesNothing).output;
  const bool ignores_filters =
      chatter == outcome.output && chatter == ListMatches(*this, "").output;
  for (int end = 0; end < 2 && !ignores_filters; ++end) {
    std::ranges::reverse(lines);
    int in_a_row = 0;
    for (auto line = lines.begin(); line != lines.end() && in_a_row < kNamesToBeSure;) {
      const std::optional<std::string> found = NameAtEnd(*this, *line, chatter);
      in_a_row = found == *line ? in_a_row + 1 : 0;
      if (found) *line = *found;
      line = found ? line + 1 : lines.erase(line);
    }
  }
  std::vector<Benchmark> benchmarks;
  benchmarks.reserve(lines.size());
  std::map<std::string, size_t> seen;
  for (const std::string& line : lines) benchmarks.push_back({line, ++seen[line]});
  return benchmarks;
}

bool Suite::IsSanitized() const {
  const std::string symbols = ReadSection(path, ".dynstr").value_or(Section()).bytes;
  return std::ranges::any_of(std::array{"__asan_init", "__tsan_init", "__msan_init"},
                             [&](const char* start) { return absl::StrContains(symbols, start); });
}

Command Suite::Start(const std::vector<std::string>& flags) const {
  Command command{.arguments = {path},
                  .environment = NeutralVariables(),
                  .folder = folder,
                  .timeout = timeout,
                  .most_bytes = most_bytes};
  command.environment.emplace_back("LD_BIND_NOW=1");  // Keeps the linker out of the timed loop.
  // LeakSanitizer starts a thread at the exit, which would look like one of the benchmark.
  command.environment.push_back("LSAN_OPTIONS=" + Variable("LSAN_OPTIONS") + ":detect_leaks=0");
  for (const auto* words : {&arguments, &flags}) {
    command.arguments.insert(command.arguments.end(), words->begin(), words->end());
  }
  return command;
}

std::vector<std::string> NeutralVariables() {
  std::vector<std::string> variables;
  for (const char* setting :
       {"FILTER=.", "LIST_TESTS=false", "DRY_RUN=false", "MIN_TIME=5e-1", "MIN_WARMUP_TIME=0",
        "REPETITIONS=1", "ENABLE_RANDOM_INTERLEAVING=false", "REPORT_AGGREGATES_ONLY=false",
        "FORMAT=console", "OUT=", "OUT_FORMAT=json", "PERF_COUNTERS="}) {
    variables.push_back(std::string("BENCHMARK_") + setting);
  }
  return variables;
}

Failure WithoutBanner(const Outcome& outcome) {
  static const Pattern kBanner(
      "^([0-9]{4}-[0-9]{2}-[0-9]{2}T|Running |Run on |CPU Caches:|  L[0-9] |Load Average:|"
      "\\*\\*\\*WARNING|algorace_[a-z]+: |.*[Vv]alue passed to --benchmark_min_time)");
  const std::vector<std::string> lines =
      absl::StrSplit(outcome.errors, '\n',
                     [](absl::string_view line) { return !kBanner.FoundIn(std::string(line)); });
  return {outcome.failure.kind, outcome.failure.amount, "",
          OutputTail(absl::StrJoin(lines, "\n"), 200)};
}

}  // namespace algorace
