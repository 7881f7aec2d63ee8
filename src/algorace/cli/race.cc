#include <fcntl.h>

#include <algorithm>

#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "algorace/base/quote.h"
#include "algorace/cli/compare.h"
#include "algorace/cli/sizes.h"
#include "algorace/os/files.h"
#include "algorace/os/process.h"
#include "algorace/subjects/function/compile.h"
#include "algorace/subjects/function/prebuilt.h"

namespace algorace::cli {

int RaceFiles(const Catalog& /*catalog*/, Arguments& arguments) {
  Names files;
  Names toolchains;
  Names extra;
  CompareOptions options;
  arguments.Add("FILE", "", files, "C++ files, one of which calls Race::Main")->required();
  arguments.Add("--cxx", "'COMPILER FLAGS'", toolchains,
                "Build with this (default: $CXX, or c++); several are raced against each other");
  options.Declare(arguments);
  options.invocation = arguments.Parse(&extra);

  ParseSizes(options.sizes);  // A mistake need not wait for the compiler.
  for (std::string& file : files) {
    Open(file, O_RDONLY);
    if (file.starts_with('-') || file.starts_with('@')) file.insert(0, "./");
  }

  if (toolchains.empty()) toolchains = {Variable("CXX", "c++")};

  RequireDistinct(toolchains, "--cxx");
  const TemporaryFolder folder;
  std::vector<std::vector<Worker>> built =
      Compile(toolchains, files, extra, options.why, folder.path());
  std::vector<std::vector<Worker>> problems;
  for (size_t i = 0; i < toolchains.size(); ++i) {
    const std::string& toolchain = toolchains[i];

    std::vector<Worker>& workers = built[i];
    if (i == 0) problems.resize(workers.size());
    if (workers.size() != problems.size()) throw Error("the toolchains build different races");
    for (size_t problem = 0; problem < workers.size(); ++problem) {
      Worker& worker = problems[problem].emplace_back(std::move(workers[problem]));
      options.SetUp(worker);
      worker.invocation = options.invocation;
      if (toolchains.size() == 1) continue;
      worker.label = toolchain;
      worker.invocation = options.invocation.With({{"--cxx", toolchain}});
    }
  }
  Schedule schedule = ScheduleRaces(problems, options);
  Names given = absl::StrSplit(absl::StrJoin(toolchains, " "), ' ');
  given.insert(given.end(), files.begin(), files.end());
  given.insert(given.end(), extra.begin(), extra.end());
  for (const std::string& file : NotKnownToBeOptimised(given)) {
    schedule.warnings.insert(
        file +
        " is not known to be optimised, so a variant that calls it may look too slow. "
        "Build it with -O3 -frecord-gcc-switches, or put its sources on the command line");
  }
  return RunSchedule(schedule, options.seed, options.out);
}

}  // namespace algorace::cli
