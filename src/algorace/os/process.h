// Runs a child process within limits of time, memory and output, and ends all its descendants.
//
//   const Outcome outcome = Run({.arguments = {"sort"}, .input = "b\na\n", .timeout = 5});
//   Print(outcome.failure ? Summary(outcome.failure) : outcome.output);
#pragma once

#include <cmath>
#include <cstddef>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "algorace/base/bytes.h"
#include "algorace/base/failure.h"
#include "algorace/os/interrupt.h"
#include "algorace/os/trace.h"

namespace algorace {

struct Command {
  static constexpr double kDefaultTimeoutSeconds = 60;
  static constexpr size_t kDefaultOutputLimit = size_t{64} << 20;
  static constexpr int kSharedAs = 3;

  std::vector<std::string> arguments;      // The first is the program, looked up in PATH.
  std::vector<std::string> environment{};  // "NAME=value" entries that extend or override ours.
  std::vector<std::string> preloads{};     // Libraries to append to our LD_PRELOAD.
  std::filesystem::path folder{};          // The working directory, or empty for ours.
  std::string_view input{};
  double timeout = kDefaultTimeoutSeconds;
  double deadline = INFINITY;       // On the clock of Now(). After it, Run throws Stopped.
  std::function<bool()> overdue{};  // Is polled during the run. True counts as a timeout.
  size_t output_limit = kDefaultOutputLimit;  // In bytes. With 0, standard output is discarded.

  Sink output{};                 // If set, it gets standard output instead of Outcome::output.
  double most_bytes = INFINITY;  // The limit on resident memory, including all descendants.
  int log = -1;                  // A descriptor that gets both standard output and standard error.
  int shared = -1;               // A descriptor that the child inherits under the number kSharedAs.
  int core = -1;                 // The core to pin the child to, or -1 for any.
  bool interleaved = false;      // Makes it take turns on that core more often than Linux would.
  bool fixed_addresses = false;  // Turns address randomisation off.
  bool detached = false;         // Takes its terminal away, so a prompt fails and does not wait.
  bool own_tmpdir = false;       // Gives it a TMPDIR that is removed however the run ends.
  Tracing tracing = Tracing::kNone;  // Lists the files that it uses, which slows it.
  bool sums_memory = false;          // Samples the total memory of its processes, which slows it.
  double stack_bytes = 0;            // The limit on its stack size, or 0 to inherit ours.
};

// What a process used, with its threads and the children that it waited for.
struct Usage {
  // Adds the times and counts of another run.
  Usage& operator+=(const Usage& other);

  double cpu_seconds = 0;
  // The peak resident memory. It is that of the largest process, unless Command::sums_memory was
  // set.
  double peak_bytes = 0;
  double queued_seconds = 0;  // How long its main thread was runnable but waited for a core.
  long waits = 0;             // The number of voluntary context switches.
  bool alone = true;          // Whether it ran without other threads and processes.
  double system_seconds = 0;  // The part of `cpu_seconds` that it spent in the kernel.
  long page_faults = 0;
};

struct Outcome {
  Failure failure{};
  double seconds = 0;
  std::string output{};
  std::string errors{};  // The end of standard error.
  Usage usage{};
  Observed observed{};  // Is filled in only with Command::tracing.
};

// Thrown if the program cannot be started, for example because it does not exist.
struct Unstartable : Error {
  using Error::Error;
};

// Runs the command, and ends all its descendants before returning. Throws Unstartable if it cannot
// be started, and Stopped on an interrupt or at the deadline. Several threads may call it while one
// InterruptGuard outlives them all.
Outcome Run(const Command& command);

// Like Run, for several commands that run at the same time.
std::vector<Outcome> RunTogether(const std::vector<Command>& commands);

// A variable of our environment, or `otherwise` if it is unset or empty.
std::string Variable(const char* name, const char* otherwise = "");

// A monotonic clock, in seconds.
double Now();

}  // namespace algorace
