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

}  // namespace

Callgrind::Callgrind(bool simulate_branches)
    : launcher_{"env",
                "LD_BIND_NOW=1",  // Keeps the linker out of the timed loop.
                "valgrind",
                "--tool=callgrind",
                "--quiet",
                "--vgdb=no",
                "--trace-children=yes",
                simulate_branches ? "--branch-sim=yes" : "--branch-sim=no",
                "--callgrind-out-file=" +
                    absl::StrReplaceAll(folder_.path().string(), {{"%", "%%"}}) + "/dump",
                "--zero-before=benchmark::State::StartKeepRunning()",
                "--dump-before=benchmark::State::FinishKeepRunning()"} {}

std::vector<Count> Callgrind::Dumps() const {
  std::vector<Count> dumps;
  while (true) {
    const std::string path = folder_.path() / absl::StrCat("dump.", dumps.size() + 1);
    if (!std::filesystem::exists(path)) return dumps;
    dumps.push_back(ReadDump(path));
  }
}

void RequireValgrind() {
  if (Run({{"/bin/sh", "-c", "valgrind --version"}}).ok()) return;
  throw Error(
      "counting instructions needs Valgrind, which is not installed (apt install valgrind)");
}

Measured<Count> CountLoop(const Suite& suite, const Benchmark& benchmark) {
  const Suite patient = {suite.path, suite.arguments, suite.timeout * kSlowdown};
  Count count;
  for (const double seconds : {0.02, 0.2}) {
    const Callgrind callgrind(/*simulate_branches=*/false);
    const auto runs = patient.Record({benchmark.name}, seconds, callgrind.launcher());
    const std::vector<Count> dumps = callgrind.Dumps();
    const Measured<Recorded> run = Find(runs, benchmark.UniqueName());
    if (!run.ok()) return run.status;
    const std::string refusal = "cannot count " + Quote(benchmark.name, 100) + " in " + suite.path;
    if (runs->size() > 1) throw Error(refusal + ": its name is not unique");
    if (run->aggregates_only) throw Error(refusal + ": it reports aggregates only");
    if (dumps.size() < run->threads) {
      throw Error(refusal + ": Callgrind saw no timed loop; is the executable stripped?");
    }
    // Earlier dumps come from the runs in which the library chose the number of iterations.
    count = {.iterations = run->iterations};
    for (const Count& dump : std::span(dumps).last(run->threads)) {
      count.instructions += dump.instructions;
    }
    if (count.instructions >= 2000 * Count::kMostOverhead) break;
  }
  return count;
}

}  // namespace algorace
