// Counts the instructions and allocations of a benchmark's timed loop, or of a whole command, with
// Valgrind's Callgrind. That needs no hardware counters.
//
//   const Callgrind callgrind(Callgrind::kPlain);
//   callgrind.Launch(command.arguments);
//   if (!Run(command).failure) counts = callgrind.Dumps();
#pragma once

#include <string>
#include <vector>

#include "algorace/os/files.h"
#include "algorace/subjects/count/dump.h"

namespace algorace {

// One run under Callgrind.
class Callgrind {
 public:
  // The memory to allow for Valgrind itself, on top of the program's limit.
  static constexpr double kOverheadBytes = 1 << 30;

  // What to record beside instructions and allocations. Each level slows the run further.
  enum Detail {
    kPlain,
    kEvenCopies,  // Nothing more, but a copy of memory costs the same per byte at every size.
    kEvenCosts,   // The same, and freed blocks are kept for reuse, which evens out their cost.
    kBranches,    // The misses of a simulated branch predictor.
    kProfile,     // Those, the misses of simulated caches, and the call graph.
  };

  explicit Callgrind(Detail detail) : detail_(detail) {}
  explicit Callgrind(Stage stage)
      : detail_(stage == Stage::kProfiled ? kProfile
                : stage == Stage::kGrowth ? kEvenCopies
                                          : kPlain) {}

  // Prefixes a command's words with Valgrind and its flags. It runs nothing. A count starts at a
  // call of `start`, unless that is empty, and ends at a call of one of `stops`.
  void Launch(std::vector<std::string>& words,
              const std::string& start = "benchmark::State::StartKeepRunning()",
              const std::vector<std::string>& stops = {
                  "benchmark::State::FinishKeepRunning()"}) const;

  // Like Launch, for a benchmark's timed loop without the stretches for which it pauses its clock.
  void LaunchWithoutPauses(std::vector<std::string>& words) const;

  // The folder of the dumps. A process's Nth count is in the file PID.N.
  const std::filesystem::path& folder() const { return folder_.path(); }

  // After the run: one count for each time that a thread left a timed loop.
  std::vector<Count> Dumps() const;

  // After the run: the total of all dumps of all processes.
  Count Everything() const;

  // After the run: whether the process that was counted started another one.
  bool StartedAnother() const;

  // Throws Error if the disk was too full for the dumps.
  void RequireRoom() const { folder_.RequireRoom(); }

 private:
  // The numbered dumps, in order, of the process with the lowest id that wrote any.
  std::vector<std::string> DumpFiles() const;
  void Add(const std::string& file, Count& count) const;

  Detail detail_;
  TemporaryFolder folder_;
};

// Lets a process that runs under Callgrind read the instructions of its own `number`th count,
// starting from 1. It deletes that dump. Throws Error if there is none.
double TakeOwnCount(const std::filesystem::path& folder, size_t number);

bool HasValgrind();

// Throws Error if it is not installed.
void RequireValgrind();

}  // namespace algorace
