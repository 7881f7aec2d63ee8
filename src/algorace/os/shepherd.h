// A shepherd is a fork of ours that starts one command and ends all that the command leaves behind.
// Linux hands every orphan below it to the shepherd, so that none gets away, whatever process group
// or session it has made. It also outlives us for long enough to do that if we are killed.
#pragma once

#include <sys/types.h>

#include <array>

#include "algorace/os/process.h"

namespace algorace {

// What a shepherd reports, once, when nothing is left below it.
struct Account {
  int error = 0;  // The errno, if the command could not be started.
  Failure::Kind failure = Failure::kNone;
  double amount = 0;
  double seconds = 0;
  Usage usage{};
};

// Returns its process number. It writes the Account to the descriptor `report`.
pid_t StartShepherd(Command command, const std::array<int, 3>& streams, int report);

// Makes it end the command now.
void Dismiss(pid_t shepherd);

}  // namespace algorace
