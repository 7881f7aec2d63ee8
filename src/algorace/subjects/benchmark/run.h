// Prepares one process of a Google Benchmark suite for a round, and reads its results.
//
//   SuiteRun run(suite, side, round);
//   const Command command = run.Start("^BM_Parse$", {"BM_Parse"});
//   Recording recording;
//   const Failure failure = run.Read(round.Run({{side, command}})[side], recording);
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "algorace/measure/subject.h"
#include "algorace/subjects/benchmark/suite.h"
#include "algorace/subjects/count/callgrind.h"
#include "algorace/subjects/profile/sampler.h"

namespace algorace {

class SuiteRun {
 public:
  SuiteRun(const Suite& suite, size_t side, const Round& round);

  // Returns the command to run. `names` are the benchmarks that the filter is meant for.
  Command Start(const std::string& filter, const std::vector<std::string>& names);

  // Fills in `recording`, or returns the failure of the process as a whole.
  Failure Read(const Outcome& outcome, Recording& recording) const;

  // Where the process had its entry point. src/preload.cc writes that down, unless the suite is
  // linked statically. It is 0 if it is unknown.
  double EntryAddress() const;

  Stage stage() const { return round_.stage; }

  std::optional<Callgrind> callgrind;  // If the round is counted.
  std::optional<Sampler> sampler;      // If it is profiled, and not counted.

 private:
  // How many times faster src/fast_clock.cc should make the clock, so that the shortest of these
  // benchmarks' own MinTime() passes in the round's seconds. It is 1 if the clock is left alone.
  double ClockFactor(const std::vector<std::string>& names) const;

  const Suite& suite_;
  size_t side_;
  const Round& round_;
  bool linked_statically_;  // If so, nothing can be preloaded.
  TemporaryFolder folder_;
  // The results go to a file, because the suite may print anything to standard output.
  std::filesystem::path file_ = folder_.path() / "run.json";
  std::filesystem::path entry_file_ = folder_.path() / "entry";
  double clock_factor_ = 1;
  std::filesystem::path clock_mark_ = folder_.path() / "fast";  // It exists if the factor was used.
};

}  // namespace algorace
