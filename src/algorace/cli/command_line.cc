// Parses the command line. CLI11 is slow to compile, so no other file includes it.
#include "algorace/cli/command_line.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <functional>
#include <memory>

#include "CLI/CLI.hpp"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "algorace/base/build.h"
#include "algorace/base/decimal.h"
#include "algorace/base/quote.h"
#include "algorace/base/simd.h"
#include "algorace/os/terminal.h"
#include "benchmark/benchmark.h"

namespace algorace::cli {
namespace {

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
            if (ParseDecimal(text) >= least) return "";
            return absl::StrFormat("%s is not a number of at least %g", Quote(text), least);
          },
          ""};
}

// One command's arguments. An option that fills a list takes one value each time it is given.
class Arguments {
 public:
  explicit Arguments(CLI::App* command) : command_(command) {}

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

  void Metric(Metrics& metrics) {
    const auto choose = [&metrics](const Names& names) {
      const auto has = [&](const char* name) { return std::ranges::count(names, name) > 0; };
      metrics = {has("time") || has("both"), has("instructions") || has("both"), has("memory")};
    };
    command_
        ->add_option_function<Names>("--metric", choose,
                                     "time (the default), instructions, memory, or a list such as "
                                     "time,memory; both is the first two")
        ->type_name("LIST")
        ->delimiter(',')
        ->allow_extra_args(false)
        ->check(CLI::IsMember({"time", "instructions", "memory", "both"}).description(""));
  }

  void Timeout(double& seconds) {
    const std::string help =
        absl::StrFormat("A run that takes longer has hung (default %g)", seconds);
    Add("--timeout", "SECONDS", seconds, help.c_str())->check(AtLeast(0.001));
  }

  CLI::Option* Target(std::optional<std::string>& target) {
    return Add("--target", "SIMD", target, "Pin the SIMD target (default: the best)");
  }

  CLI::Option* Sizes(Names& sizes) {
    return Add("--size", "N", sizes,
               "Use this size, such as 1000, 10^12, 1e6 or 64K, or a range: 16..1M");
  }

  // Refuses `option` together with any of these.
  void Exclusive(CLI::Option* option, const Names& others) {
    for (const std::string& name : others) option->excludes(command_->get_option(name));
  }

 private:
  CLI::App* command_;
};

// A program's commands.
class Commands {
 public:
  Commands(const std::string& name, const char* purpose) : app_(purpose, name) {
    app_.footer("Each command has its own --help.")->require_subcommand(0, 1);
    app_.add_flag("--version", version_, "Show the version, the compiler and the SIMD target");
  }

  // `declare` ties the arguments to the options, and `run` gets those once they are parsed.
  template <class Options>
  void Add(const char* name, const char* purpose, const char* example, Options defaults,
           void (*declare)(Arguments, std::type_identity_t<Options>&), const auto& run) {
    const auto options = std::make_shared<Options>(std::move(defaults));
    CLI::App* command = app_.add_subcommand(name, purpose);
    command->footer(absl::StrFormat("Example: %s %s %s", app_.get_name(), name, example));
    declare(Arguments(command), *options);
    Command& added = commands_.emplace_back(Command{command, [=] { return run(*options); }});
    if constexpr (requires { options->arguments; }) added.after_dashes = &options->arguments;
  }

  int Run(Names words) {
    Names names;
    for (const Command& command : commands_) names.push_back(command.app->get_name());
    const std::string expected = "; expected one of " + absl::StrJoin(names, ", ");
    if (words.empty()) throw Error("no command" + expected + " (see --help)");
    const std::string name = words[0];
    const auto index = static_cast<size_t>(std::ranges::find(names, name) - names.begin());
    const bool known = index < names.size();
    if (!known && !name.starts_with('-')) throw Error("unknown command " + Quote(name) + expected);
    const auto dashes = std::ranges::find(words, "--");
    if (known && commands_[index].after_dashes != nullptr && dashes != words.end()) {
      commands_[index].after_dashes->assign(dashes + 1, words.end());
      words.erase(dashes, words.end());
    }
    if (!Parse(app_, words, known ? name + " " : "")) return 0;
    if (version_) {
      Print(absl::StrFormat("algorace %s (commit %s), built with %s, SIMD target %s\n", kVersion,
                            kCommit, LibraryToolchain().compiler, CurrentTarget()));
      return 0;
    }
    if (!known) throw Error("no command" + expected);
    return commands_[index].run();
  }

  // Returns false if it printed the help instead.
  static bool Parse(CLI::App& app, Names words, const std::string& command) try {
    std::ranges::reverse(words);  // As CLI11 wants them.
    app.parse(words);
    return true;
  } catch (const CLI::CallForHelp&) {
    Print(app.help());
    return false;
  } catch (const CLI::ParseError& error) {
    throw Error(absl::StrFormat("%s (see %s %s--help)", error.what(), app.get_name(), command));
  }

 private:
  struct Command {
    CLI::App* app;
    std::function<int()> run;
    Names* after_dashes = nullptr;
  };

  CLI::App app_;
  bool version_ = false;
  std::vector<Command> commands_;
};

void DeclareList(Arguments list, ListOptions& options) {
  list.Add("PROBLEM", "", options.problems, "Show only this problem");
  list.Choice("--format", options.format, {"text", "json"}, "Output format (default text)");
}

void DeclareSolve(Arguments solve, SolveOptions& options) {
  solve.Add("PROBLEM", "", options.problem, "A problem from `algorace list`")->required();
  solve.Add("FILE", "", options.files, "Input files; none, or -, is standard input");
  solve.Add("--variant", "NAME", options.variant, "The variant to use (default: the fastest)");
  solve.Add("--threads", "N", options.threads, "For a large file (default: all usable cores)")
      ->transform(Whole())
      ->check(CLI::Range(1, 1024).description(""));
}

void DeclareGenerate(Arguments generate, GenerateOptions& options) {
  generate.Add("PROBLEM", "", options.problem, "A problem from `algorace list`")->required();
  generate.Add("--workload", "NAME", options.workload, "The kind of input (default random)");
  generate.Add("--size", "N", options.size, "Size of a case (default: the judge's limit)");
  generate.Add("--cases", "COUNT", options.cases, "How many cases (default 1)")->transform(Whole());
  generate.Seed(options.seed);
  generate.Add("--tests", "DIR", options.tests,
               "Write NAME.in and NAME.out pairs that are valid for the original judge");
}

void DeclareVerify(Arguments verify, VerifyOptions& options) {
  verify.Add("PROBLEM", "", options.problems, "Check only this problem");
  verify.Add("--variant", "NAME", options.variants, "Check only this variant");
  verify.Add("--workload", "NAME", options.workloads, "At large sizes, check only this workload");
  verify.Sizes(options.sizes);
  verify.Target(options.target);
  verify.Seed(options.seed);
  verify.Timeout(options.timeout);
  verify.Exclusive(verify.Flag("--growth", options.growth,
                               "Check declared steps by instruction counts; needs Valgrind"),
                   {"--workload", "--size"});
}

void DeclareJudgedVerify(Arguments verify, VerifyOptions& options) {
  DeclareVerify(verify, options);
  verify.Exclusive(verify.Add("--tests", "DIR", options.tests,
                              "Check the tests there, such as NAME.in and NAME.out"),
                   {"--growth", "--workload", "--size"});
  verify.Exclusive(
      verify.Add("--program", "COMMAND", options.program, "Check this shell command instead"),
      {"--variant", "--growth", "--workload", "--target"});
}

void DeclareRaces(Arguments compare, CompareOptions& options) {
  compare.Add("--variant", "NAME", options.variants, "Race only this variant and the baseline");
  compare.Add("--workload", "NAME", options.workloads, "Use this workload (default random)");
  compare.Flag("--full", options.full, "Use every workload and size");
  compare.Sizes(options.sizes);
  compare.Add("--baseline", "NAME", options.baseline, "Give speed-ups over this variant");
  compare.Metric(options.metrics);
  compare.Target(options.target);
  compare.Seed(options.seed);
  compare.Timeout(options.timeout);
  compare.Add("--out", "DIR", options.out, "Also write results.json and report.html there");
}

void DeclareCompare(Arguments compare, CompareOptions& options) {
  compare.Add("PROBLEM", "", options.problems, "Race only these problems");
  DeclareRaces(compare, options);
}

void DeclareJudgedCompare(Arguments compare, CompareOptions& options) {
  DeclareCompare(compare, options);
  compare.Flag("--text", options.text, "Also race from text to answer");
  compare.Exclusive(compare.Add("--program", "COMMAND", options.programs,
                                "Race this shell command against `solve`"),
                    {"--variant", "--target", "--text"});
}

void DeclareRace(Arguments race, RaceOptions& options) {
  race.Add("FILE", "", options.files, "C++ files, one of which calls Race::Main")->required();
  race.Add("--cxx", "'COMPILER FLAGS'", options.toolchains,
           "Build with this (default: $CXX, or c++); several are raced against each other");
  DeclareRaces(race, options);
}

void DeclareStress(Arguments stress, StressOptions& options) {
  stress
      .Add("--generator", "COMMAND", options.generator,
           "Prints an input; {seed} and {size} in it are filled in")
      ->required();
  stress.Add("--reference", "COMMAND", options.reference, "The brute force, which is trusted")
      ->required();
  stress
      .Add("--program", "COMMAND", options.programs,
           "A solution to check and race; give it for each")
      ->required();
  stress.Add("--size", "RANGE", options.size, "What {size} climbs through (default 1..1000)");
  stress.Add("--checker", "COMMAND", options.checker,
             "Gets the input, output and answer files, as in testlib");
  stress.Exclusive(stress
                       .Add("--tolerance", "T", options.tolerance,
                            "The absolute or relative error that numbers may have")
                       ->check(AtLeast(0)),
                   {"--checker"});
  stress
      .Add("--memory-limit", "MIB", options.memory_mib,
           "A program that uses more has failed (default 2048)")
      ->check(AtLeast(1));
  stress.Timeout(options.timeout);
  stress.Seed(options.seed);
  stress.Add("--out", "DIR", options.out,
             "Save failures there as tests, with results.json and report.html");
}

void DeclareReport(Arguments report, ReportOptions& options) {
  report
      .Add("RESULTS", "", options.file, "A results.json or verdict.json from --out, or its folder")
      ->required();
  report.Choice("--format", options.format, {"text", "markdown", "csv", "html"},
                "Output format (default text)");
}

void DeclareVerdicts(Arguments gate, GateOptions& options, bool must_build) {
  CLI::Option* build = gate.Add("--build", "COMMAND", options.build,
                                "Builds the suite, through sh -c, at the top of a scratch tree");
  CLI::Option* suite = gate.Add("--suite", "PATH", options.suite,
                                "The executable that it builds, relative to that tree");
  build->needs(suite->needs(build))->required(must_build);
  gate.Add("--filter", "REGEX", options.filter, "Gate only the matching benchmarks");
  gate.Add("--shard", "I/N", options.shard, "Gate part I of N, counted from 1");
  gate.Add("--threshold", "[REGEX=]PERCENT", options.thresholds,
           "The slowdown that fails (default 3), for all benchmarks or for some");
  gate.Metric(options.metrics);
  gate.Add("--budget", "SECONDS", options.budget, "Stop measuring after this long")
      ->check(AtLeast(0.001));
  gate.Timeout(options.timeout);
  gate.Add("--accept", "REGEX", options.accepted, "Excuse an intended slowdown or removal");
  gate.Add("--explain", "SECONDS", options.explain, "Time to find why, under Valgrind (default 20)")
      ->check(AtLeast(0));
  gate.Add("--out", "DIR", options.out,
           "Also write verdict.json, verdict.md and verdict.html there");
  gate.Flag("--allow-inconclusive", options.allow_inconclusive, "Exit 0 instead of 3");
  gate.Choice("--format", options.format, {"text", "markdown", "json"},
              "Output format (default text)");
}

void DeclareGate(Arguments gate, GateOptions& options) {
  gate.Add("BASE", "", options.base, "The old revision, executable or JSON results")->required();
  gate.Add("HEAD", "", options.head, "The new one (with --build, by default the working tree)");
  DeclareVerdicts(gate, options, /*must_build=*/false);
}

void DeclareBisect(Arguments bisect, GateOptions& options) {
  bisect.Add("GOOD", "", options.base, "A revision that is still fast")->required();
  bisect.Add("BAD", "", options.head, "A later one that is slower (default HEAD)");
  DeclareVerdicts(bisect, options, /*must_build=*/true);
}

template <class Options>
Options InvokedAs(const Names& words) {
  Options options;
  options.invoked_as = words.at(0);
  return options;
}

void AddReport(Commands& commands) {
  commands.Add("report", "Redraw stored results or a verdict without measuring again",
               "results/results.json --format csv", ReportOptions(), DeclareReport, Report);
}

}  // namespace

int RunCommand(const Catalog& catalog, const Names& words) {
  const auto with_catalog = [&](auto run) { return std::bind_front(run, std::cref(catalog)); };
  Commands commands(
      "algorace", "Races competing algorithms, checks that they agree, and stops slowdowns in CI.");
  commands.Add("race", "Compile a file of your own functions, check them and race them",
               "sort.cc --size 16..1M --out results -- -march=native",
               InvokedAs<RaceOptions>(words), DeclareRace, RaceFiles);
  commands.Add(
      "stress", "Check contest programs against a brute force, and race them",
      "--generator './gen {seed} {size}' --reference ./brute --program ./fast --size 1..10^5\n"
      "Exit status: 0 passed, 1 a program failed, 2 could not run",
      StressOptions(), DeclareStress, Stress);
  commands.Add("list", "Show the problems, their variants and their workloads", "digits",
               ListOptions(), DeclareList, with_catalog(List));
  commands.Add("solve", "Answer every case in the input", "digits rooms.txt", SolveOptions(),
               DeclareSolve, with_catalog(Solve));
  commands.Add("generate", "Write seeded input, or tests for a judge", "prizes --size 5 --cases 2",
               GenerateOptions(), DeclareGenerate, with_catalog(Generate));
  commands.Add("verify", "Check the variants, or your program, against the reference",
               "digits --program 'python3 digits.py'", InvokedAs<VerifyOptions>(words),
               DeclareJudgedVerify, with_catalog(Verify));
  commands.Add("compare", "Race the variants, or your programs",
               "painting --size 5000 --out results", InvokedAs<CompareOptions>(words),
               DeclareJudgedCompare, with_catalog(Compare));
  AddReport(commands);
  commands.Add("gate",
               "Fail if a Google Benchmark suite got slower between two revisions or builds",
               "main --build 'make bench' --suite bench\n"
               "Or: algorace gate old/bench new/bench --filter parse -- --flag-for-both\n"
               "Exit status: 0 passed, 1 failed, 2 could not run, 3 inconclusive",
               GateOptions(), DeclareGate, Gate);
  commands.Add("bisect", "Find the commit that made a Google Benchmark suite slower",
               "v1.2 --build 'make bench' --suite bench --filter parse\n"
               "Exit status: 0 named a commit, 2 no slowdown or could not run, 3 gave a range",
               GateOptions(), DeclareBisect, Bisect);
  return commands.Run({words.begin() + 1, words.end()});
}

int RunRaceCommand(const Catalog& catalog, const Names& words) {
  const auto with_catalog = [&](auto run) { return std::bind_front(run, std::cref(catalog)); };
  Commands commands(words.at(0),
                    "Checks and races variants. Without a command it runs compare, and with a "
                    "--benchmark_* flag it is a Google Benchmark executable.");
  commands.Add("compare", "Race the variants", "--size 16..1M --out results",
               InvokedAs<CompareOptions>(words), DeclareCompare, with_catalog(Compare));
  commands.Add("verify", "Check the variants against the reference", "--seed 7",
               InvokedAs<VerifyOptions>(words), DeclareVerify, with_catalog(Verify));
  commands.Add("list", "Show the variants and the workloads", "--format json", ListOptions(),
               DeclareList, with_catalog(List));
  AddReport(commands);
  Names rest(words.begin() + 1, words.end());
  const Names own_flags = {"-h", "--help", "--version"};
  if (rest.empty() || (rest[0].starts_with('-') && std::ranges::count(own_flags, rest[0]) == 0)) {
    rest.insert(rest.begin(), "compare");
  }
  return commands.Run(rest);
}

int RunSuite(const Catalog& catalog, Names words) {
  CLI::App app("Benchmarks are named PROBLEM/VARIANT/WORKLOAD/SIZE.", words.at(0));
  app.footer("Example: " + words[0] + " --benchmark_filter=prizes/carry/random --size=200");
  BenchmarkOptions options;
  Arguments suite(&app);
  suite.Add("--size", "N|judge", options.sizes,
            "Use this size or range, or the original judge's limit");
  suite.Seed(options.seed);
  suite.Target(options.target);
  suite.Add("--pool_items", "N", options.pool_items, "Items in a pool (default 262144)")
      ->transform(Whole())
      ->check(AtLeast(1));
  suite
      .Add("--text_bytes", "N", options.text_bytes,
           "File size for PROBLEM/solve-*/ (default 100000000)")
      ->transform(Whole())
      ->check(AtLeast(1));
  suite.Flag("--empty_loop", options.empty_loop, "Add PROBLEM/empty-loop/, which solves nothing");

  std::vector<char*> argv;
  for (std::string& word : words) argv.push_back(word.data());
  int argc = static_cast<int>(argv.size());
  if (std::ranges::count(words, "--help") == 0) benchmark::Initialize(&argc, argv.data());
  if (Commands::Parse(app, {argv.begin() + 1, argv.begin() + argc}, ""))
    return Benchmarks(catalog, options);
  benchmark::PrintDefaultHelp();
  return 0;
}

}  // namespace algorace::cli
