// A shepherd is a supervisor process, forked from ours, that starts one command and ends all that
// the command leaves behind. It is a child subreaper: Linux makes it the parent of every orphan
// below it, so none escapes, whatever process group or session it has made. If algorace is killed,
// the shepherd outlives it for long enough to clean up. Other code uses it through os/process.h.
//
//   const pid_t shepherd = StartShepherd(command, {input, output, errors}, report_pipe[1]);
//   Account account;
//   read(report_pipe[0], &account, sizeof account);  // Waits until the command has ended.
//   waitpid(shepherd, nullptr, 0);
#pragma once

#include <sys/types.h>

#include <array>

#include "algorace/os/process.h"

namespace algorace {

// What a shepherd reports, once, when nothing is left below it.
struct Account {
  int error = 0;  // The errno, if the command could not be started.
  Failure::Kind failure = Failure::kNone;
  double amount = 0;  // As in Failure::amount.
  double seconds = 0;
  Usage usage{};
};

// Returns the shepherd's process ID. `streams` become the command's standard input, output and
// error. The shepherd writes the Account to the descriptor `report`.
pid_t StartShepherd(Command command, const std::array<int, 3>& streams, int report);

// Tells the shepherd to end the command now.
void Dismiss(pid_t shepherd);

}  // namespace algorace
