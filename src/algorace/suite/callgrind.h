// Counts what a benchmark's timed loop executes, without hardware counters.
#pragma once

#include <string>
#include <vector>

#include "algorace/os/files.h"
#include "algorace/suite/dump.h"
#include "algorace/suite/recording.h"

namespace algorace {

// One run under Callgrind.
class Callgrind {
 public:
  static constexpr double kMostOwnBytes = 1 << 30;  // On top of what it runs.

  explicit Callgrind(bool simulate_branches) : simulate_branches_(simulate_branches) {}

  // Puts Valgrind before a command's words.
  // A count starts at a call of `start`, if one is named, and ends at a call of one of `stops`.
  void Launch(std::vector<std::string>& words,
              const std::string& start = "benchmark::State::StartKeepRunning()",
              const std::vector<std::string>& stops = {
                  "benchmark::State::FinishKeepRunning()"}) const;

  // The nth count of a process is in the file PID.N there.
  const std::filesystem::path& folder() const { return folder_.path(); }

  // After the run: one count for each time that a thread left a timed loop.
  std::vector<Count> Dumps() const;

  // After the run: all that all its processes did.
  Count Everything() const;

  // After the run of one benchmark: the count of the loop that `run` reports. Throws Error, naming
  // the executable, if there is none.
  Count TimedLoop(const std::string& name, const Recorded& run,
                  const std::string& executable) const;

 private:
  std::vector<std::string> DumpFiles() const;
  void Add(const std::string& file, Count& count) const;

  bool simulate_branches_;
  TemporaryFolder folder_;
};

bool HasValgrind();

// Throws Error if it is not installed.
void RequireValgrind();

}  // namespace algorace
