// Variants run in workers, so that a crash, a hang or an exception is one variant's failure and no
// more. A worker is an executable started again with a job in its environment; the first entry
// point that it reaches does the job, in place of a command.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "algorace/base/invocation.h"
#include "algorace/base/progress.h"
#include "algorace/check/check.h"
#include "algorace/check/counterexample.h"
#include "algorace/check/problem.h"
#include "algorace/os/resources.h"
#include "algorace/subjects/count/callgrind.h"
#include "algorace/subjects/function/climb.h"
#include "algorace/subjects/function/slices.h"

namespace algorace {

// What a job gave, or how it was cut short.
template <class T>
struct Reply {
  T value{};
  std::optional<Counterexample> fault{};  // Its variant is kNobody if none was running.
};

// How to start a worker for one problem.
struct Worker {
  Reply<CheckResult> Check(const CheckJob& job, const Progress& progress) const;
  Reply<std::vector<Amounts>> Time(const TimeJob& job) const;

  Reply<std::vector<Series>> Climb(const ClimbJob& job) const;

  // Runs the slices under Callgrind. Gives each one's totals, and its items as kIterations.
  std::vector<Amounts> Count(const std::vector<Slice>& slices, uint64_t seed) const;

  // How far one call, with its preparation, raises the resident memory of a fresh process, and how
  // much of the heap a result of `prepare` holds.
  Amounts Weigh(Slice slice, uint64_t seed) const;

  // The same worker, for a ClimbJob of bytes or of instructions. The second takes the folder of
  // `callgrind` as its `dumps`.
  Worker CountingTheHeap() const;
  Worker CountingInstructions(const Callgrind& callgrind) const;

  // The failure with its input. If that cannot be done, the failure as it was. On an
  // interrupt, it prints the smallest so far.
  Counterexample Explain(const Counterexample& failure, uint64_t seed) const;

  Problem problem;                   // Without its functions, if it is another executable's.
  std::vector<std::string> command;  // The executable and its arguments.
  size_t entry = 0;                  // Which call of an entry point has the problem.
  std::vector<std::string> form{};   // What Serve's `derive` gets, if not the problem as it is.
  std::string target{};              // The SIMD target to pin, if any.
  double timeout = 10;               // Seconds for one call of a variant.
  std::string label{};               // Its toolchain, if there are several.
  Invocation invocation{};  // That runs just this problem, if flags can select its variants.
  std::vector<std::string> environment{};
  double most_bytes = UsualMemoryLimit();
};

// A worker in this executable, for the entry point that is running.
Worker OwnWorker(const Problem& problem);

// A worker for each problem that an executable has. Throws Error if there is none.
std::vector<Worker> WorkersOf(const std::vector<std::string>& command);

// Every entry point calls this first, and returns at once if it gives true: this process is a
// worker. `derive` makes another form of a problem.
using Derive = std::function<Problem(const Problem&, const std::vector<std::string>& form)>;
bool Serve(const std::vector<const Problem*>& problems, const Derive& derive);

}  // namespace algorace
