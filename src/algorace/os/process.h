// Runs a child process within limits, and leaves nothing of it behind.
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
  std::vector<std::string> arguments;      // The first is the program, looked up in PATH.
  std::vector<std::string> environment{};  // "NAME=value", on top of ours.
  std::vector<std::string> preloads{};     // Libraries, after those of our LD_PRELOAD.
  std::filesystem::path folder{};          // To run in, instead of ours.
  std::string_view input{};
  double timeout = 60;                     // Seconds.
  double deadline = INFINITY;              // As by Now(). Past it, Run throws Stopped.
  std::function<bool()> overdue{};         // Asked now and then. True counts as a timeout.
  size_t output_limit = size_t{64} << 20;  // Bytes. With 0, standard output is thrown away.
  Sink output{};                           // Gets standard output, instead of the outcome.
  double most_bytes = INFINITY;            // Resident, with all its descendants.
  int log = -1;                            // A descriptor that gets all that it prints.
  int shared = -1;                         // A descriptor that the child gets as kSharedAs.
  int core = -1;                           // The only one that it may use.
  bool interleaved = false;                // Gives way on that core more often than Linux would.
  bool fixed_addresses = false;            // Turns address randomisation off.
  bool detached = false;                   // Has no terminal, so a prompt fails and does not wait.
  bool tidied = false;                     // Gets a TMPDIR that goes when it ends, or is ended.
  bool traced = false;                     // Lists the files that it uses, which slows it.
  bool weighed = false;                    // Adds up the memory of its processes, which slows it.
  double stack_bytes = 0;                  // Its limit, instead of ours.

  static constexpr int kSharedAs = 3;
};

// What a process used, with its threads and the children that it waited for.
struct Usage {
  double cpu_seconds = 0;
  double peak_bytes = 0;  // Resident at one time. Of the largest process, unless it was weighed.
  double queued_seconds = 0;  // For which its first thread could have run, but had no core.
  long waits = 0;             // How often it gave up the processor to wait for something.
  bool alone = true;          // Whether it did without other threads and processes.
};

struct Outcome {
  Failure failure{};
  double seconds = 0;
  std::string output{};
  std::string errors{};  // The end of standard error.
  Usage usage{};
  Observed observed{};  // If it was traced.
};

struct Unstartable : Error {
  using Error::Error;
};

// Runs the command, and ends all its descendants before returning. Throws Unstartable, and Stopped
// on an interrupt. Several threads may call it while one InterruptGuard outlives them all.
Outcome Run(const Command& command);

// The same for several commands, all at once.
std::vector<Outcome> RunTogether(const std::vector<Command>& commands);

// A variable of our environment, or `otherwise` if it is unset or empty.
std::string Variable(const char* name, const char* otherwise = "");

// A monotonic clock, in seconds.
double Now();

}  // namespace algorace
