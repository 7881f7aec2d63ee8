// Runs variants in worker processes, so that a crash, a hang or an exception is only one variant's
// failure. A worker is the race's executable, started again with a variable in its environment and
// a job in a shared file. Its entry point then does the job instead of running a command.
//
//   const Reply<CheckResult> reply = OwnWorker(problem).Check(job);
//   if (reply.fault) Print(Summary(reply.fault->failure));
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "algorace/base/invocation.h"
#include "algorace/check/check.h"
#include "algorace/check/counterexample.h"
#include "algorace/check/problem.h"
#include "algorace/os/resources.h"
#include "algorace/subjects/count/callgrind.h"
#include "algorace/subjects/function/growth_counts.h"
#include "algorace/subjects/function/slices.h"

namespace algorace {

// The result of a job, or the fault that ended the worker.
template <class T>
struct Reply {
  T value{};
  std::optional<Counterexample> fault{};  // Its variant is kNoIndex if none was running.
};

// Describes how to start a worker for one problem. Each job runs in a new process.
struct Worker {
  Reply<CheckResult> Check(const CheckJob& job) const;
  Reply<std::vector<Amounts>> Time(const TimeJob& job) const;

  Reply<std::vector<Series>> CountGrowth(const GrowthJob& job) const;

  // Runs the slices under Callgrind, and gives each one's counts per item.
  std::vector<Sample> Count(const std::vector<Slice>& slices, uint64_t seed,
                            Callgrind::Detail detail) const;
  // Runs a slice under the sampler; see Sampler::Launch for the clock.
  Sample TakeSamples(const Slice& slice, uint64_t seed, bool fine_clock) const;
  // How much of the heap one call of each slice works on, with its input.
  std::vector<double> MeasureData(std::vector<Slice> slices, uint64_t seed) const;

  // How far one call, with its preparation, raises the resident memory of a fresh process, and how
  // much of the heap a result of `prepare` holds.
  Amounts MeasureMemory(Slice slice, uint64_t seed) const;

  // These return a copy of this worker for a GrowthJob that counts bytes or instructions. For
  // instructions, the job's `dumps` must be the folder of `callgrind`.
  Worker CountingTheHeap() const;
  Worker CountingInstructions(const Callgrind& callgrind) const;

  // Returns the failure with its input, shrunk if possible, or unchanged if the input cannot be
  // made again. On an interrupt, it prints the smallest counterexample so far.
  Counterexample Explain(const Counterexample& failure, uint64_t seed) const;

  Problem problem;                   // Without its functions, if it is another executable's.
  std::vector<std::string> command;  // The executable and its arguments.
  size_t entry = 0;                  // Which call of an entry point has the problem.
  std::vector<std::string> form{};   // Selects another form of it; see AskedForm.
  std::string target{};              // The SIMD target to pin, if any.
  double timeout = 10;               // Seconds for one call of a variant.
  std::string label{};               // Its toolchain, if there are several.
  // The command line that runs just this problem, if flags can select its variants.
  Invocation invocation{};
  std::vector<std::string> environment{};
  std::vector<std::string> preloads{};
  double most_bytes = DefaultMemoryLimit();
};

// A worker in this executable, for the entry point that is running.
Worker OwnWorker(const Problem& problem);

// A worker for each problem that an executable has. Throws Error if there is none.
std::vector<Worker> WorkersOf(const std::vector<std::string>& command);

// If this process is a worker whose job is on another form of a problem, returns the problem's name
// and then the words of Worker::form. Otherwise it returns nothing. The entry point makes that
// form, and gives it to Serve in place of its own problems.
std::vector<std::string> AskedForm();

// Every entry point calls this first, and must return at once if the result is true, which means
// that this process is a worker. If the job is meant for this entry point, Serve does it and exits.
bool Serve(const std::vector<const Problem*>& problems);

}  // namespace algorace
