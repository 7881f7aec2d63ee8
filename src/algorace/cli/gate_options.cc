#include "algorace/cli/gate_options.h"

#include <filesystem>

#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "algorace/base/names.h"
#include "algorace/base/quote.h"
#include "algorace/cli/config.h"
#include "algorace/os/resources.h"
#include "algorace/os/trace.h"
#include "algorace/subjects/printed/reader.h"

namespace algorace::cli {
namespace {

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

std::string InTree(const std::string& text, const char* flag) {
  const std::filesystem::path path = std::filesystem::path(text).lexically_normal();
  if (path.empty() || (path.is_relative() && *path.begin() != "..")) return path;
  throw Error(
      flag + (" is " + Quote(text, 100)) +
      "; expected a path inside the tree, relative to its top, so that each side has its own");
}

}  // namespace

void GateOptions::Parse(Arguments& arguments) {
  std::string shard = "1/1";
  Names thresholds;
  Names accepted;
  Names suites;
  std::optional<std::string> folder;
  Settings settings;
  AddConfig(arguments, rules.settings_file, settings);
  arguments.Add("--build", "COMMAND", recipe.command,
                "Builds a revision, through bash -e, at the top of a scratch tree");
  arguments.Add("--build-timeout", "SECONDS", recipe.timeout,
                "A build that takes longer has hung (default 14400)", kSeconds);
  arguments.Add("--directory", "PATH", recipe.directory,
                "The folder of each side to start in, instead of its top");
  arguments.Add(
      "--suite", "PATH", suites,
      "A Google Benchmark executable, relative to each side's top folder; give it for each");
  arguments.Add("--command", "COMMAND", rules.commands,
                "Time this bash command, in each side's top folder; give it for each");
  arguments.Add("--prepare", "COMMAND", rules.of_commands.prepare,
                "Runs untimed before each run of a command");
  arguments.Reading(rules.of_commands.read, rules.higher_is_better);
  arguments.Add("--filter", "REGEX", rules.filter, "Gate only the matching benchmarks");
  arguments.Add("--shard", "I/N", shard, "Gate part I of N, counted from 1");
  arguments.Add("--threshold", "[REGEX=]PERCENT", thresholds,
                "The slowdown that fails (default 3), for all benchmarks or for some");
  arguments.Metric(rules.metrics);
  arguments.Add("--budget", "SECONDS", rules.budget, "Stop measuring after this long", kSeconds);
  arguments.Timeout(suite.timeout);
  arguments.MemoryLimit(suite.most_bytes);
  arguments.Add("--accept", "'REGEX[ up to N%]'", accepted,
                "Excuse an intended slowdown or removal");
  arguments.add_flag("--ignore-accepts", rules.ignore_trailers,
                     "Pass over the Perf-Accept lines of commits");
  arguments.add_flag("--allow-new", rules.allow_new,
                     "Pass if BASE has nothing to compare with yet");
  arguments.add_flag("--allow-outside", rules.allow_outside,
                     "Let a side use code from outside its own folder");
  arguments.Add("--explain", "SECONDS", rules.explain_seconds,
                "Time to find why, under Valgrind (default 20)");
  arguments.Out(folder, "Also write verdict.json, verdict.md and verdict.html there");
  arguments.add_flag("--allow-inconclusive", allow_inconclusive, "Exit 0 instead of 3");
  arguments.Format(format, {"text", "markdown", "json"});
  // Whatever goes wrong from here on, a mistyped flag included, no earlier PASS may stay behind.
  const Pattern verdict_files(R"(^verdict\.(json|md|html)$)");
  try {
    invocation = arguments.Parse(&suite.arguments);
  } catch (const Error&) {
    for (const std::string& named : arguments["--out"]->results())
      RemoveOwnFiles(named, verdict_files);
    throw;
  }
  RemoveOwnFiles(folder.value_or(""), verdict_files);
  rules.of_commands.timeout = suite.timeout;
  rules.of_commands.most_bytes = suite.most_bytes;
  recipe.directory = InTree(recipe.directory, "--directory");
  std::erase(suites, "");
  for (const std::string& word : suites) {
    const auto& tables = settings["suite"].own;
    const OwnSettings own = tables.contains(word) ? tables.at(word) : OwnSettings{word};
    Suite& added = recipe.suites.emplace_back(suite);
    added.path = InTree(own.start, "--suite");
    added.name = own.arguments ? word : added.path;
    added.arguments = own.arguments.value_or(suite.arguments);
  }
  for (const Argument& given : invocation.arguments) {
    if (given.name.starts_with("--")) rules.overridden.insert(given.name.substr(2));
  }
  for (const auto& [command, own] : settings["command"].own) {
    RequireWayToRead(own.read);
    if (!own.read.empty() && !rules.overridden.contains("read"))
      rules.own_reads[command] = own.read;
  }
  RequireDistinct(NamesOf(recipe.suites), "--suite");
  RequireDistinct(rules.commands, "--command");
  recipe.traced = !recipe.command.empty() && !rules.allow_outside && CanTrace();
  // A pattern may read the size of a program, of which line tables would be a large part.
  const auto reads_any_number = [&](const std::string& command) {
    return IsPatternToRead(rules.RulesOf(command).read);
  };
  recipe.line_tables =
      rules.explain_seconds > 0 && std::ranges::none_of(rules.commands, reads_any_number);
  if (!rules.settings_file.empty())
    rules.settings_file = weakly_canonical(absolute(rules.settings_file));
  if (!recipe.command.empty() && suites.empty() && rules.commands.empty())
    throw Error("--build requires --suite or --command");
  if (!rules.of_commands.prepare.empty() && rules.commands.empty())
    throw Error("--prepare requires --command");
  if (rules.commands.empty() &&
      (!rules.of_commands.read.empty() || !rules.higher_is_better.empty()))
    throw Error("--read and --higher-is-better are for the numbers that a --command prints");
  if (suites.empty() && !rules.commands.empty() && !suite.arguments.empty())
    throw Error("arguments after -- are for a suite; write those of a command in it");
  for (const std::string& threshold : thresholds) AddThreshold(threshold, rules);
  for (const std::string& text : accepted) {
    if (text.empty())
      throw Error("--accept is empty, which would excuse everything; write . to mean that");
    rules.accepted.push_back(Acceptance::Read(text));
  }
  SetShard(shard, rules);
  rules.cores = UsableCores();
  const Filter well_formed(rules.filter);
  out.emplace(folder, verdict_files);
}

}  // namespace algorace::cli
