#pragma once

#include <array>
#include <csignal>

#include "algorace/algorace.h"

namespace algorace {

// Work was given up through nobody's fault: on an interrupt, or since its time was up.
struct Stopped : Error {
  using Error::Error;
};

// While any guard lives, an interrupt such as Ctrl-C is only noted. It takes effect when the last
// guard goes, so whatever owns a child process or a temporary file can clean up first. A signal
// that is ignored stays ignored.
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
