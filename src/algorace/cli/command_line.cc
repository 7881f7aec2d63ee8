// Parses the command line. CLI11 is slow to compile, so no other file includes it.
#include <algorithm>
#include <charconv>
#include <cmath>
#include <csignal>
#include <functional>
#include <new>

#include "CLI/CLI.hpp"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "algorace/algorace.h"
#include "algorace/base/build.h"
#include "algorace/base/quote.h"
#include "algorace/base/simd.h"
#include "algorace/cli/commands.h"
#include "algorace/judge/reader.h"
#include "algorace/os/terminal.h"

namespace algorace {
namespace {

using cli::Names;

// Plain decimal digits only. Left alone, CLI11 would take -1 as 2^64 - 1 and 010 as 8.
CLI::Validator Whole() {
  return {[](std::string& text) -> std::string {
            uint64_t value = 0;
            const auto [end, error] =
                std::from_chars(text.data(), text.data() + text.size(), value);
            if (error != std::errc() || end != text.data() + text.size()) {
              return Quote(text) + " is not a whole number in plain digits";
            }
            text = std::to_string(value);
            return "";
          },
          ""};
}

CLI::Validator AtLeast(double least) {
  return {[least](const std::string& text) -> std::string {
            char* end = nullptr;
            const double value = std::strtod(text.c_str(), &end);
            if (!text.empty() && *end == '\0' && std::isfinite(value) && value >= least) return "";
            return absl::StrFormat("%s is not a number of at least %g", Quote(text), least);
          },
          ""};
}

// One command's arguments. An option that fills a list takes one value each time it is given.
class Arguments {
 public:
  Arguments(CLI::App& app, const char* name, const char* purpose, const char* example)
      : command_(app.add_subcommand(name, purpose)->footer(std::string("Example: ") + example)) {}

  CLI::Option* Add(const std::string& name, const char* type, auto& value, const char* help) {
    CLI::Option* option = command_->add_option(name, value, help)->type_name(type);
    return name.starts_with("--") ? option->allow_extra_args(false) : option;
  }

  CLI::Option* Flag(const char* name, bool& value, const char* help) {
    return command_->add_flag(name, value, help);
  }

  void Choice(const char* name, std::string& value, const Names& choices, const char* help) {
    Add(name, absl::StrJoin(choices, "|").c_str(), value, help)
        ->check(CLI::IsMember(choices).description(""));
  }

  void Seed(uint64_t& seed) {
    Add("--seed", "S", seed, "Seed of the generated inputs (default 1)")->transform(Whole());
  }

  void Metric(std::string& metric) {
    Choice("--metric", metric, {"time", "instructions", "both"},
           "What to measure (default time); instructions need Valgrind");
  }

  void Timeout(double& seconds) {
    const std::string help = absl::StrFormat("Time limit per run (default %g)", seconds);
    Add("--timeout", "SECONDS", seconds, help.c_str())->check(AtLeast(0.001));
  }

  bool chosen() const { return command_->parsed(); }

 private:
  CLI::App* command_;
};

Arguments Declare(CLI::App& app, cli::ListOptions& options) {
  Arguments list(app, "list", "Show the problems, their variants and their workloads",
                 "algorace list digits");
  list.Add("PROBLEM", "", options.problems, "Show only this problem");
  list.Choice("--format", options.format, {"text", "json"}, "Output format (default text)");
  return list;
}

Arguments Declare(CLI::App& app, cli::SolveOptions& options) {
  Arguments solve(app, "solve", "Answer every case in the input",
                  "echo 12 | algorace solve digits");
  solve.Add("PROBLEM", "", options.problem, "A problem from `algorace list`")->required();
  solve.Add("FILE", "", options.files, "Input files; none, or -, is standard input");
  solve.Add("--variant", "NAME", options.variant, "The variant to use (default: the fastest)");
  return solve;
}

Arguments Declare(CLI::App& app, cli::GenerateOptions& options) {
  Arguments generate(app, "generate", "Write seeded input, or tests for a judge",
                     "algorace generate prizes --size 5 --cases 2");
  generate.Add("PROBLEM", "", options.problem, "A problem from `algorace list`")->required();
  generate.Add("--workload", "NAME", options.workload, "The kind of input (default random)");
  generate.Add("--size", "N", options.size, "Size of a case (default: the judge's limit)")
      ->transform(Whole());
  generate.Add("--cases", "COUNT", options.cases, "How many cases (default 1)")->transform(Whole());
  generate.Seed(options.seed);
  generate.Add("--tests", "DIR", options.tests,
               "Write NAME.in and NAME.out pairs that are valid for the original judge");
  return generate;
}

Arguments Declare(CLI::App& app, cli::VerifyOptions& options) {
  Arguments verify(app, "verify", "Check the variants, or your program, against the reference",
                   "algorace verify digits --program 'python3 digits.py'");
  verify.Add("PROBLEM", "", options.problems, "Check only this problem");
  auto* variant = verify.Add("--variant", "NAME", options.variants, "Check only this variant");
  auto* tests = verify.Add("--tests", "DIR", options.tests, "Check NAME.in against NAME.out");
  auto* growth = verify.Flag("--growth", options.growth,
                             "Check declared complexity by instruction counts; needs Valgrind");
  growth->excludes(tests);
  verify.Seed(options.seed);
  verify.Add("--program", "COMMAND", options.program, "Check this shell command instead")
      ->excludes(variant)
      ->excludes(growth);
  verify.Timeout(options.timeout);
  return verify;
}

Arguments Declare(CLI::App& app, cli::CompareOptions& options) {
  Arguments compare(app, "compare", "Race the variants, or your programs",
                    "algorace compare painting --size 5000 --out results");
  compare.Add("PROBLEM", "", options.problems, "Race only these problems");
  auto* variant =
      compare.Add("--variant", "NAME", options.variants, "Race only this variant and the baseline");
  compare.Add("--workload", "NAME", options.workloads, "Use this workload (default random)");
  compare.Add("--size", "N", options.sizes, "Use this size")->transform(Whole());
  compare.Add("--baseline", "NAME", options.baseline, "Give speed-ups over this contender");
  compare.Metric(options.metric);
  auto* target =
      compare.Add("--target", "SIMD", options.target, "Pin the SIMD target (default: the best)");
  auto* text = compare.Flag("--text", options.text, "Also race from text to answer");
  compare.Add("--program", "COMMAND", options.programs, "Race this shell command against `solve`")
      ->excludes(variant)
      ->excludes(target)
      ->excludes(text);
  compare.Timeout(options.timeout);
  compare.Flag("--full", options.full, "Sweep every workload and size");
  compare.Seed(options.seed);
  compare.Add("--out", "DIR", options.out, "Also write results.json and report.html there");
  return compare;
}

Arguments Declare(CLI::App& app, cli::ReportOptions& options) {
  Arguments report(app, "report", "Redraw a results file without measuring again",
                   "algorace report results/results.json --format csv");
  report.Add("RESULTS", "", options.file, "A results.json from `compare --out`")->required();
  report.Choice("--format", options.format, {"text", "markdown", "csv", "html"},
                "Output format (default text)");
  return report;
}

Arguments Declare(CLI::App& app, cli::GateOptions& options) {
  Arguments gate(app, "gate", "Fail if a Google Benchmark executable got slower",
                 "algorace gate old/bench new/bench --filter parse -- --flag-for-both\n"
                 "Exit status: 0 passed, 1 failed, 2 could not run, 3 inconclusive");
  gate.Add("BASE", "", options.base, "The old executable, or its JSON results")->required();
  gate.Add("HEAD", "", options.head, "The new executable, or its JSON results")->required();
  gate.Add("--filter", "REGEX", options.filter, "Gate only the matching benchmarks");
  gate.Add("--shard", "I/N", options.shard, "Gate part I of N, counted from 1");
  gate.Add("--threshold", "PERCENT", options.threshold, "The slowdown that fails (default 3)")
      ->check(AtLeast(0));
  gate.Metric(options.metric);
  gate.Add("--budget", "SECONDS", options.budget, "Time for all timing (default 5 per benchmark)")
      ->check(AtLeast(0.001));
  gate.Timeout(options.timeout);
  gate.Add("--accept", "REGEX", options.accepted, "Excuse an intended slowdown or removal");
  gate.Flag("--allow-inconclusive", options.allow_inconclusive, "Exit 0 instead of 3");
  gate.Choice("--format", options.format, {"text", "markdown", "json"},
              "Output format (default text)");
  return gate;
}

std::string Version() {
  return absl::StrFormat("algorace %s (commit %s), built with %s, SIMD target %s\n", kBuild.version,
                         kBuild.commit, kBuild.compiler, CurrentTarget());
}

int Dispatch(const Catalog& catalog, Names words) {
  CLI::App app("Races competing algorithms, checks that they agree, and stops slowdowns in CI.",
               "algorace");
  app.footer("Example: algorace compare digits\nEach command has its own --help.");
  app.require_subcommand(0, 1);
  bool version = false;
  app.add_flag("--version", version, "Show the version, the compiler and the SIMD target");

  cli::ListOptions list;
  cli::SolveOptions solve;
  cli::GenerateOptions generate;
  cli::VerifyOptions verify;
  cli::CompareOptions compare;
  cli::ReportOptions report;
  cli::GateOptions gate;
  const std::vector<std::pair<Arguments, std::function<int()>>> commands = {
      {Declare(app, list), [&] { return cli::List(catalog, list); }},
      {Declare(app, solve), [&] { return cli::Solve(catalog, solve); }},
      {Declare(app, generate), [&] { return cli::Generate(catalog, generate); }},
      {Declare(app, verify), [&] { return cli::Verify(catalog, verify); }},
      {Declare(app, compare), [&] { return cli::Compare(catalog, compare); }},
      {Declare(app, report), [&] { return cli::Report(report); }},
      {Declare(app, gate), [&] { return cli::Gate(gate); }}};

  Names names;
  for (const CLI::App* command : app.get_subcommands({})) names.push_back(command->get_name());
  const std::string expected = "; expected one of " + absl::StrJoin(names, ", ");
  if (words.empty()) throw Error("no command" + expected + " (see --help)");
  const std::string name = words[0];
  const bool known = std::ranges::count(names, name) > 0;
  if (!known && !name.starts_with('-')) throw Error("unknown command " + Quote(name) + expected);
  if (const auto dashes = std::ranges::find(words, "--"); name == "gate" && dashes != words.end()) {
    gate.arguments.assign(dashes + 1, words.end());
    words.erase(dashes, words.end());
  }

  try {
    std::ranges::reverse(words);  // As CLI11 wants them.
    app.parse(words);
  } catch (const CLI::CallForHelp&) {
    Print(app.help());
    return 0;
  } catch (const CLI::ParseError& error) {
    throw Error(
        absl::StrFormat("%s (see algorace %s--help)", error.what(), known ? name + " " : ""));
  }
  if (version) {
    Print(Version());
    return 0;
  }
  for (const auto& [arguments, run] : commands) {
    if (arguments.chosen()) return run();
  }
  throw Error("no command" + expected);
}

}  // namespace

int RunCommandLine(const Catalog& catalog, int argc, char** argv) {
  std::signal(SIGXFSZ, SIG_IGN);  // A file size limit is then a failed write like any other.
  try {
    return Dispatch(catalog, {argv + 1, argv + argc});
  } catch (const Refusal& refusal) {
    Say(refusal.what());
  } catch (const std::bad_alloc&) {
    Say("algorace: out of memory");
  } catch (const std::exception& error) {
    Say(std::string("algorace: ") + error.what());
  }
  return 2;
}

}  // namespace algorace
