#include "algorace/gate/gate.h"

#include <fcntl.h>

#include <filesystem>
#include <optional>

#include "absl/strings/numbers.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "algorace/base/quote.h"
#include "algorace/cli/commands.h"
#include "algorace/cli/out_folder.h"
#include "algorace/os/files.h"
#include "algorace/os/pattern.h"
#include "algorace/os/resources.h"
#include "algorace/os/terminal.h"
#include "algorace/report/gate_report.h"

namespace algorace::cli {
namespace {

namespace fs = std::filesystem;

void AddThreshold(const std::string& text, GateRules& rules) {
  const size_t equals = text.rfind('=');
  double percent = 0;
  if (!absl::SimpleAtod(absl::StripSuffix(text.substr(equals + 1), "%"), &percent) ||
      !(percent >= 0 && percent < 1e9)) {
    throw Error("--threshold is " + Quote(text) +
                "; expected PERCENT or REGEX=PERCENT, with a number of at least 0");
  }
  if (equals == std::string::npos) {
    rules.threshold = percent;
  } else {
    rules.thresholds.emplace_back(Pattern(text.substr(0, equals)), percent);
  }
}

void SetShard(const std::string& text, GateRules& rules) {
  const Names parts = absl::StrSplit(text, '/');
  if (parts.size() != 2 || !absl::SimpleAtoi(parts[0], &rules.shard) ||
      !absl::SimpleAtoi(parts[1], &rules.shards) || rules.shard < 1 || rules.shard > rules.shards) {
    throw Error("--shard is " + Quote(text) + "; expected I/N with I from 1 to N");
  }
}

// What `gate` and `bisect` are asked.
struct GateOptions {
  // All but the two sides.
  void Parse(Arguments& arguments, bool must_build);
  void Deliver(const GateResult& result) const;

  std::string base;
  std::optional<std::string> head;
  std::optional<std::string> build;
  Suite suite;
  std::optional<Suite> in_tree;  // The same, if --suite names one.
  GateRules rules;
  bool allow_inconclusive = false;
  std::optional<std::string> out;
  std::string format = "text";
};

void GateOptions::Parse(Arguments& arguments, bool must_build) {
  std::string shard = "1/1";
  Names thresholds;
  Names accepted;
  arguments
      .Add("--build", "COMMAND", build,
           "Builds a revision, through sh -c, at the top of a scratch tree")
      .required = must_build;
  arguments.Add("--suite", "PATH", suite.path,
                "A Google Benchmark executable, relative to each side's top folder");
  arguments.Add("--command", "COMMAND", rules.commands,
                "Time this shell command, in each side's top folder; give it for each");
  arguments
      .Add("--prepare", "COMMAND", rules.of_commands.prepare,
           "Runs untimed before each run of a command")
      .Needs({"--command"});
  arguments.Add("--filter", "REGEX", rules.filter, "Gate only the matching benchmarks");
  arguments.Add("--shard", "I/N", shard, "Gate part I of N, counted from 1");
  arguments.Add("--threshold", "[REGEX=]PERCENT", thresholds,
                "The slowdown that fails (default 3), for all benchmarks or for some");
  arguments.Metric(rules.metrics);
  arguments.Add("--budget", "SECONDS", rules.budget, "Stop measuring after this long")
      .AtLeast(0.001);
  arguments.Timeout(suite.timeout);
  arguments.Add("--accept", "REGEX", accepted, "Excuse an intended slowdown or removal");
  arguments.Add("--explain", "SECONDS", rules.explain_seconds,
                "Time to find why, under Valgrind (default 20)");
  arguments.Out(out, "Also write verdict.json, verdict.md and verdict.html there");
  arguments.Flag("--allow-inconclusive", allow_inconclusive, "Exit 0 instead of 3");
  arguments.Flag("--skip-identical", rules.skip_identical,
                 "Pass without timing if the executables and their libraries are the same bytes");
  arguments.Format(format, {"text", "markdown", "json"});
  arguments.Parse(&suite.arguments);

  rules.of_commands.timeout = suite.timeout;
  RequireDistinct(rules.commands, "--command");
  if (!suite.path.empty()) in_tree = suite;
  if (build && !in_tree && rules.commands.empty())
    throw Error("--build requires --suite or --command");
  if (!in_tree && !rules.commands.empty() && !suite.arguments.empty())
    throw Error("arguments after -- are for a suite; write those of a command in it");
  if (const fs::path path = fs::path(suite.path).lexically_normal();
      in_tree && (path.is_absolute() || *path.begin() == "..")) {
    throw Error(
        "--suite is " + Quote(suite.path, 100) +
        "; expected a path inside the tree, relative to its top, so that each side has its own");
  }

  for (const std::string& threshold : thresholds) AddThreshold(threshold, rules);
  for (const std::string& pattern : accepted) {
    if (pattern.empty())
      throw Error("--accept is empty, which would excuse everything; write . to mean that");
    rules.accepted.emplace_back(pattern);
  }
  SetShard(shard, rules);
  rules.cores = UsableCores();
  const Filter well_formed(rules.filter);
  PrepareFolder(out);
}

// By content: on some file systems every file may be executed, and artifacts lose that right.
bool IsProgram(const std::string& path) {
  if (std::filesystem::is_fifo(path)) return false;
  std::string start(4, '\0');
  FromDescriptor(Open(path, O_RDONLY).get(), path)(start);
  return start == "\177ELF" || start.starts_with("#!");
}

void Forecast(double seconds) {
  if (seconds < 15) return;
  Say(absl::StrFormat("The first rounds of every benchmark will take about %.0f s.", seconds));
}

GateResult GateFolders(const GateOptions& options) {
  const auto side = [&](const std::string& folder) {
    if (fs::is_directory(folder)) return BuildIn(fs::canonical(folder), options.in_tree);
    throw Error(
        Quote(folder, 200) +
        " is not a folder. --suite and --command need two folders, or --build and git revisions");
  };
  return GateBuilds(side(options.base), side(*options.head), options.rules,
                    {ShowProgress, Forecast});
}

GateResult GateFiles(const GateOptions& options, const GateRules& rules, bool programs) {
  if (programs != IsProgram(*options.head)) {
    throw Error("BASE and HEAD must be two executables or two JSON files, not one of each");
  }
  if (programs) {
    const auto suite = [&](const std::string& path) {
      return Build{Suite{fs::absolute(path), options.suite.arguments, options.suite.timeout}};
    };
    return GateBuilds(suite(options.base), suite(*options.head), rules, {ShowProgress, Forecast});
  }
  if (rules.metrics.NeedsValgrind() || !options.suite.arguments.empty()) {
    throw Error("instructions, memory and arguments after -- need executables, not JSON files");
  }
  const Recording base = ParseRecording(ReadText(options.base), options.base);
  return GateRecordings(base, ParseRecording(ReadText(*options.head), *options.head), rules);
}

void GateOptions::Deliver(const GateResult& result) const {
  cli::Deliver(DrawVerdict(result, format, WantsColour()), out,
               {{"verdict.json", DrawVerdict(result, "json")},
                {"verdict.md", DrawVerdict(result, "markdown")},
                {"verdict.html", DrawVerdict(result, "html")}});
}

}  // namespace

int Gate(const Catalog& /*catalog*/, Arguments& arguments) {
  GateOptions options;
  arguments.Add("BASE", "", options.base, "The old revision, folder, executable or JSON results")
      .Required();
  arguments.Add("HEAD", "", options.head,
                "The new one (with --build, by default the working tree)");
  options.Parse(arguments, /*must_build=*/false);
  const GateRules& rules = options.rules;
  if (!options.build && !options.head) {
    throw Error("HEAD is required, unless --build makes BASE a git revision");
  }
  const bool in_folders = options.in_tree || !rules.commands.empty();
  if (!in_folders && fs::is_directory(options.base))
    throw Error(Quote(options.base, 200) +
                " is a folder, so say what to time there: --command or --suite");
  const bool runs = in_folders || IsProgram(options.base);
  std::optional<InterruptGuard> guard;  // So that an interrupted run prints what it has.
  if (runs) guard.emplace();
  GateResult result =
      options.build ? GateRevisions(options.base, options.head, {*options.build, options.in_tree},
                                    rules, {ShowProgress, Forecast})
      : in_folders  ? GateFolders(options)
                    : GateFiles(options, rules, runs);
  result.base = options.base;
  result.head = options.head.value_or("the working tree");
  options.Deliver(result);

  const int status = ExitStatus(result);
  if (status != 3 || !options.allow_inconclusive) return status;
  return ComparedAnything(result) ? 0 : 3;
}

int Bisect(const Catalog& /*catalog*/, Arguments& arguments) {
  GateOptions options;
  arguments.Add("GOOD", "", options.base, "A revision that is still fast").Required();
  arguments.Add("BAD", "", options.head, "A later one that is slower (default HEAD)");
  options.Parse(arguments, /*must_build=*/true);
  const InterruptGuard guard;
  const GateResult result =
      BisectRevisions(options.base, options.head.value_or("HEAD"),
                      {*options.build, options.in_tree}, options.rules, {ShowProgress, Forecast});
  options.Deliver(result);
  if (result.bisection->benchmark.empty()) return 2;
  return result.bisection->named || options.allow_inconclusive ? 0 : 3;
}

}  // namespace algorace::cli
