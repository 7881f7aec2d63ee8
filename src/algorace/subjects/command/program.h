// Runs a program, in any language, as a judge would.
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

// A shell takes as long to start as a small program, so a path with plain arguments goes without.
bool NeedsShell(const std::string& command);

inline std::string FirstWord(const std::string& command) {
  return command.substr(0, command.find(' '));
}

struct Program {
  std::vector<std::string> Arguments() const;

  std::string command;  // For sh -c.
  double timeout;       // Seconds per run.
  double most_bytes = INFINITY;
  bool through_shell = NeedsShell(command);
  double stack_bytes = std::min(most_bytes, 0x1p31);  // As on a judge.
};

// sh reports a signal, and a command that is absent, by its exit status.
void ReadShellStatus(Failure& failure);

// For a command that ReadShellStatus could not start.
[[noreturn]] void ThrowUnstartable(const std::string& command, const Failure& failure);

// Programs that are compared all pay for a shell if one does.
std::vector<Program> StartedAlike(std::vector<Program> programs);

struct Ran {
  std::string_view text() const { return output->text(); }

  std::shared_ptr<const Spool> output;
  Outcome outcome{};
};

// Gives the failure of a run as a stack overflow, if a stack of another size shows that it is one.
Failure WithOverflowNamed(const Program& program, std::string_view input, const Outcome& outcome);

// With the exit status as it is.
Ran RunRaw(const Program& program, std::string_view input, size_t output_limit = size_t{1} << 30,
           int core = -1);

// Throws Unstartable if the shell cannot find or start the command.
Ran RunProgram(const Program& program, std::string_view input,
               size_t output_limit = size_t{1} << 30, int core = -1);

}  // namespace algorace
