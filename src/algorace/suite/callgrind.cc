#include "algorace/suite/callgrind.h"

#include <algorithm>
#include <filesystem>
#include <span>
#include <sstream>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "algorace/algorace.h"
#include "algorace/base/quote.h"
#include "algorace/os/files.h"
#include "algorace/os/process.h"

namespace algorace {
namespace {

constexpr double kSlowdown = 10;  // How much longer a run may take under Callgrind.

// The summary line holds instructions, then conditional and indirect branches with their misses.
Count ReadDump(const std::string& path) {
  const std::string text = ReadText(path);
  constexpr std::string_view kLabel = "\nsummary:";
  const size_t start = text.find(kLabel);
  if (start == std::string::npos) throw Error("Callgrind wrote a dump without a summary");
  const size_t end = text.find('\n', start + 1);
  std::istringstream line(text.substr(start, end - start).substr(kLabel.size()));
  Count count;
  line >> count.instructions;
  for (double branches = 0, misses = 0; line >> branches >> misses;) count.branch_misses += misses;
  return count;
}

struct Profile {
  Measured<std::vector<Recorded>> run;
  std::vector<Count> dumps{};  // One for each time that a thread left a timed loop.
};

Profile RunCallgrind(Suite suite, const std::vector<std::string>& names, double seconds,
                     bool simulate_branches) {
  const TemporaryFolder folder;
  const std::string prefix = folder.path() / "dump";
  suite.timeout *= kSlowdown;
  Profile profile{
      suite.Record(names, seconds,
                   {"valgrind", "--tool=callgrind", "--quiet", "--vgdb=no", "--trace-children=yes",
                    simulate_branches ? "--branch-sim=yes" : "--branch-sim=no",
                    "--callgrind-out-file=" + absl::StrReplaceAll(prefix, {{"%", "%%"}}),
                    "--zero-before=benchmark::State::StartKeepRunning()",
                    "--dump-before=benchmark::State::FinishKeepRunning()"})};
  for (int part = 1; std::filesystem::exists(absl::StrCat(prefix, ".", part)); ++part) {
    profile.dumps.push_back(ReadDump(absl::StrCat(prefix, ".", part)));
  }
  return profile;
}

}  // namespace

void RequireValgrind() {
  if (Run({{"/bin/sh", "-c", "valgrind --version"}}).ok()) return;
  throw Error(
      "counting instructions needs Valgrind, which is not installed (apt install valgrind)");
}

Measured<Count> CountLoop(const Suite& suite, const Benchmark& benchmark) {
  Count count;
  for (const double seconds : {0.02, 0.2}) {
    const Profile profile = RunCallgrind(suite, {benchmark.name}, seconds, false);
    const Measured<Recorded> run = Find(profile.run, benchmark.UniqueName());
    if (!run.ok()) return run.status;
    const std::string refusal = "cannot count " + Quote(benchmark.name, 100) + " in " + suite.path;
    if (profile.run->size() > 1) throw Error(refusal + ": its name is not unique");
    if (run->aggregates_only) throw Error(refusal + ": it reports aggregates only");
    if (profile.dumps.size() < run->threads) {
      throw Error(refusal + ": Callgrind saw no timed loop; is the executable stripped?");
    }
    // Earlier dumps come from the runs in which the library chose the number of iterations.
    count = {.iterations = run->iterations};
    for (const Count& dump : std::span(profile.dumps).last(run->threads)) {
      count.instructions += dump.instructions;
    }
    if (count.instructions >= 2000 * Count::kMostOverhead) break;
  }
  return count;
}

std::vector<Count> CountOnce(const Suite& suite, const std::vector<std::string>& names) {
  const Profile profile = RunCallgrind(suite, names, 1e-9, true);
  std::vector<Count> counts;
  for (const std::string& name : names) {
    if (const Measured<Recorded> run = Find(profile.run, name); !run.ok()) {
      throw Error(absl::StrCat("under Valgrind, ", name, " did not run: ", run.status.message));
    }
    if (profile.dumps.size() != profile.run->size()) {
      throw Error("Callgrind did not see one timed loop per benchmark in " + suite.path);
    }
    const auto place = std::ranges::find(*profile.run, name, &Recorded::name);
    counts.push_back(profile.dumps[static_cast<size_t>(place - profile.run->begin())]);
    counts.back().iterations = place->iterations;
  }
  return counts;
}

}  // namespace algorace
