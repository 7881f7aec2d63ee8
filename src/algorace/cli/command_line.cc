// Finds the command that a command line names.
#include <algorithm>

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "algorace/base/build.h"
#include "algorace/base/names.h"
#include "algorace/base/simd.h"
#include "algorace/cli/commands.h"
#include "algorace/os/terminal.h"

namespace algorace::cli {
namespace {

struct NamedCommand {
  const char* name;
  int (*run)(const Catalog&, Arguments&);
  const char* purpose;
  const char* example;
};

constexpr NamedCommand kReport = {
    "report", Report, "Redraw stored results, or merge verdicts, without measuring again",
    "results/results.json --format csv"};

int Dispatch(const Catalog& catalog, const Names& words, const char* purpose,
             const std::vector<NamedCommand>& commands) {
  const std::string& program = words.at(0);
  if (words.size() > 1 && !words[1].starts_with('-')) {
    const NamedCommand& command = commands[IndexOf(NamesOf(commands), words[1], "command")];
    Arguments arguments = {
        {program, command.name},
        {words.begin() + 2, words.end()},
        command.purpose,
        absl::StrFormat("Example: %s %s %s", program, command.name, command.example)};
    return command.run(catalog, arguments);
  }
  Arguments arguments = {
      {program}, {words.begin() + 1, words.end()}, purpose, "Each command has its own --help."};
  for (const NamedCommand& command : commands)
    arguments.add_subcommand(command.name, command.purpose);
  bool version = false;
  arguments.add_flag("--version", version, "Show the version, the compiler and the SIMD target");
  arguments.Parse();
  if (!version) {
    throw Error("no command; expected one of " + absl::StrJoin(NamesOf(commands), ", ") +
                " (see --help)");
  }
  Print(absl::StrFormat("algorace %s (commit %s), built with %s, SIMD target %s\n", kVersion,
                        kCommit, LibraryToolchain().compiler, CurrentTarget()));
  return 0;
}

}  // namespace

int RunCommand(const Catalog& catalog, const Names& words) {
  return Dispatch(
      catalog, words,
      "Races competing algorithms, checks that they agree, and stops slowdowns in CI.",
      {{"race", RaceFiles, "Compile a file of your own functions, check them and race them",
        "sort.cc --size 16..1M --out results -- -march=native"},
       {"rank", Rank, "Rank shell commands, or the families of a Google Benchmark suite",
        "--command 'gzip -1 <big' --command 'lz4 <big'\n"
        "Or: algorace rank build/bench --group 'Parse|Print'"},
       {"stress", Stress, "Check contest programs against a brute force, and race them",
        "--generator './gen {seed} {size}' --reference ./brute --program ./fast --size 1..10^5\n"
        "Exit status: 0 passed, 1 a program failed, 2 could not run"},
       {"list", List, "Show the problems, their variants and their workloads", "digits"},
       {"solve", Solve, "Answer every case in the input", "digits rooms.txt"},
       {"generate", Generate, "Write seeded input, or tests for a judge",
        "prizes --size 5 --cases 2"},
       {"verify", Verify, "Check the variants, or your program, against the reference",
        "digits --program 'python3 digits.py'"},
       {"compare", Compare, "Race the variants, or your programs",
        "painting --size 5000 --out results"},
       kReport,
       {"gate", Gate,
        "Fail if a command or a Google Benchmark suite got slower between two revisions or builds",
        "main --build 'make bench' --suite bench\n"
        "Or: algorace gate main --build make --command './tool data.txt'\n"
        "Or: algorace gate old/bench new/bench --filter parse -- --flag-for-both\n"
        "Exit status: 0 passed, 1 failed, 2 could not run, 3 inconclusive"},
       {"bisect", Bisect,
        "Find the commit that made a command or a Google Benchmark suite slower, or fail",
        "v1.2 --build 'make bench' --suite bench --filter parse\n"
        "Exit status: 0 named a commit, 2 no slowdown or could not run, 3 gave a range"}});
}

int RunRaceCommand(const Catalog& catalog, Names words) {
  const Names own_flags = {"-h", "--help", "--version"};
  if (words.size() < 2 ||
      (words[1].starts_with('-') && std::ranges::count(own_flags, words[1]) == 0)) {
    words.insert(words.begin() + 1, "compare");
  }
  return Dispatch(catalog, words,
                  "Checks and races variants. Without a command it runs compare, and with a "
                  "--benchmark_* flag it is a Google Benchmark executable.",
                  {{"compare", Compare, "Race the variants", "--size 16..1M --out results"},
                   {"verify", Verify, "Check the variants against the reference", "--seed 7"},
                   {"list", List, "Show the variants and the workloads", "--format json"},
                   kReport});
}

}  // namespace algorace::cli
