// Counts what a benchmark's timed loop executes, without hardware counters.
#pragma once

#include <string>
#include <vector>

#include "algorace/os/files.h"
#include "algorace/subjects/count/dump.h"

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

  // After the run: whether the process that was counted started another one.
  bool StartedAnother() const;

  // Throws Error if the disk was too full for the dumps.
  void RequireRoom() const { folder_.RequireRoom(); }

 private:
  std::vector<std::string> DumpFiles() const;
  void Add(const std::string& file, Count& count) const;

  bool simulate_branches_;
  TemporaryFolder folder_;
};

// For a process that runs under Callgrind: the instructions of its own `number`th count, from 1.
// It deletes that dump. Throws Error if there is none.
double TakeOwnCount(const std::filesystem::path& folder, size_t number);

bool HasValgrind();

// Throws Error if it is not installed.
void RequireValgrind();

}  // namespace algorace
