// Records what a worker process is doing. The record lies in memory that the worker shares with its
// parent, which can then detect a hang, and name the variant and the input after a crash.
//
//   activity.origin = origin;
//   activity.Enter(variant);  // From here on, a crash or a hang is this variant's.
//   problem.variants[variant].answer(input);
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>

#include "algorace/check/inputs.h"

namespace algorace {

// Stands for "none" where the index of a variant or of a workload is expected.
inline constexpr size_t kNoIndex = SIZE_MAX;

struct Activity {
  // Sends a heartbeat. The parent takes a worker to be hung if it sends none for too long.
  void Beat() { beats.store(beats.load(std::memory_order_relaxed) + 1, std::memory_order_relaxed); }

  // Records which variant is about to run, or kNoIndex for other code, such as a generator.
  void Enter(size_t running) {
    variant = running;
    Beat();
  }

  std::atomic<uint64_t> beats = 0;
  size_t variant = kNoIndex;
  Origin origin{.source = kNoIndex};  // The source is kNoIndex until there is an input.
  // Whether the generator gets draws or sizes that we chose, which its author may not have
  // foreseen. It may then fail or hang too, and has the same timeout as a variant.
  bool generator_may_fail = false;
};

}  // namespace algorace
