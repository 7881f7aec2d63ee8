// Runs a program in any language as an online judge would: with its input on standard input, and
// with limits on its time, memory and stack.
//
//   const Program program = {.command = "./solution", .timeout = 2};
//   const ProgramRun ran = RunProgram(program, "1 2 3");
//   if (!ran.outcome.failure) Check(ran.text());
#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "algorace/os/process.h"
#include "algorace/os/spool.h"

namespace algorace {

// Whether the command is more than a path with plain arguments. Such a path is run without a shell,
// since a shell takes as long to start as a small program.
bool NeedsShell(const std::string& command);

inline std::string FirstWord(const std::string& command) {
  return command.substr(0, command.find(' '));
}

struct Program {
  static constexpr double kMostStackBytes = 0x1p31;

  std::vector<std::string> Arguments() const;

  std::string command;  // For sh -c.
  double timeout;       // Seconds per run.
  double most_bytes = INFINITY;
  bool through_shell = NeedsShell(command);
  // As on a judge, the stack may take up the whole memory limit, up to kMostStackBytes.
  double stack_bytes = std::min(most_bytes, kMostStackBytes);
};

// A shell reports a signal, or a command that it cannot start, by its exit status. This turns such
// a status into kCrashed or kUnstartable.
void ReadShellStatus(Failure& failure);

// Throws Unstartable for a command whose failure is kUnstartable.
[[noreturn]] void ThrowUnstartable(const std::string& command, const Failure& failure);

// Makes all the programs start through a shell if one does, so that all pay the same overhead.
std::vector<Program> WithSameLauncher(std::vector<Program> programs);

inline constexpr size_t kDefaultOutputLimit = size_t{1} << 30;  // Bytes.

// One finished run of a program, with its standard output.
struct ProgramRun {
  std::string_view text() const { return output->text(); }

  std::shared_ptr<const Spool> output;
  Outcome outcome{};
};

// Returns the run's failure, or kOverflowed if running the program again with a stack of another
// size shows that it overflowed its stack.
Failure WithOverflowNamed(const Program& program, std::string_view input, const Outcome& outcome);

// Runs the program, and leaves its exit status uninterpreted.
ProgramRun RunRaw(const Program& program, std::string_view input,
                  size_t output_limit = kDefaultOutputLimit, int core = -1);

// Runs the program and applies ReadShellStatus. Throws Unstartable if the shell cannot find or
// start the command.
ProgramRun RunProgram(const Program& program, std::string_view input,
                      size_t output_limit = kDefaultOutputLimit, int core = -1);

}  // namespace algorace
