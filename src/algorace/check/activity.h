#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>

#include "algorace/check/inputs.h"

namespace algorace {

inline constexpr size_t kNobody = SIZE_MAX;

// What a worker is doing. It lies in memory that the worker shares with whoever started it, who can
// then tell a hang, and name the variant and the input after a crash.
struct Activity {
  void Beat() { beats.store(beats.load(std::memory_order_relaxed) + 1, std::memory_order_relaxed); }

  void Enter(size_t running) {
    variant = running;
    Beat();
  }

  std::atomic<uint64_t> beats = 0;
  size_t variant = kNobody;
  Origin origin{.source = kNobody};  // Until there is an input.
  bool on_trial = false;  // The draws are of our choosing, so the generator too may fail or hang.
};

}  // namespace algorace
