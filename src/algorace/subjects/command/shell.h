// Runs a command that the user wants timed, in bash.
//
// The command has its usual meaning, except that no failure hides behind another command's success:
// a stage that fails makes its pipeline fail, unless SIGPIPE ended it, and a program that crashes
// or is not found ends the whole command, unless `||`, `&&` or `if` tests its status.
//
//   const Outcome outcome = Run(InBash("./generate | sort"));
//   const std::string advice = AdviseOnStatus("./generate | sort", outcome.failure);
#pragma once

#include <string>

#include "algorace/os/process.h"

namespace algorace {

Command InBash(const std::string& script);

// Returns advice on how to allow an intended exit status, or an empty string for any other failure.
std::string AdviseOnStatus(const std::string& script, const Failure& failure);

// A failure if a shell has written to standard error that it did not find a program. That is the
// only trace of one in $(...), in <(...) or in a script's pipeline, whose status is lost.
Failure MissingProgram(const std::string& errors);

}  // namespace algorace
