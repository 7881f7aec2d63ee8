// Defers Ctrl-C and similar signals until child processes and temporary files have been cleaned up.
//
//   const InterruptGuard guard;
//   while (HasWork()) {
//     if (InterruptGuard::Interrupted()) throw Stopped("interrupted");
//   }
#pragma once

#include <array>
#include <csignal>

#include "algorace/algorace.h"

namespace algorace {

// Thrown when work is abandoned because of an interrupt or a deadline. It is not a failure of what
// was being measured.
struct Stopped : Error {
  using Error::Error;
};

// While any guard exists, an interrupt such as Ctrl-C is only recorded. The signal is raised again
// when the last guard is destroyed, so whatever owns a child process or a temporary file can clean
// up first. A signal that is ignored stays ignored.
class InterruptGuard {
 public:
  static constexpr std::array kSignals = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};

  InterruptGuard();
  InterruptGuard(const InterruptGuard&) = delete;
  InterruptGuard& operator=(const InterruptGuard&) = delete;
  ~InterruptGuard();

  static bool Interrupted();

  // A descriptor that becomes readable on an interrupt.
  static int WakeUps();
};

}  // namespace algorace
