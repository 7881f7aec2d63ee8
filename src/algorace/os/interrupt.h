#pragma once

#include "algorace/algorace.h"

namespace algorace {

// Work was given up through nobody's fault: on an interrupt, or since its time was up.
struct Stopped : Error {
  using Error::Error;
};

// While any guard lives, Ctrl-C (or SIGTERM, or SIGHUP) is only noted. It takes effect when the
// last guard goes, so whatever owns a child process or a temporary file can clean up first.
class InterruptGuard {
 public:
  InterruptGuard();
  InterruptGuard(const InterruptGuard&) = delete;
  InterruptGuard& operator=(const InterruptGuard&) = delete;
  ~InterruptGuard();

  static bool Interrupted();

  // A descriptor that becomes readable on an interrupt and when a child ends.
  static int WakeUps();
};

}  // namespace algorace
