// Runs independent tasks on several threads.
//
//   InParallel(tasks.size(), UsableCores().size(), [&](size_t index) { tasks[index].Run(); });
#pragma once

#include <atomic>
#include <future>
#include <vector>

#include "algorace/os/interrupt.h"

namespace algorace {

// Calls `work` with each index below `count`, in order of starting. An exception ends its thread,
// and is passed on once the others are done.
void InParallel(size_t count, size_t threads, const auto& work) {
  const InterruptGuard guard;
  std::atomic<size_t> next = 0;
  std::vector<std::future<void>> running(threads);
  for (std::future<void>& thread : running) {
    thread = std::async(std::launch::async, [&] {
      for (size_t index = next++; index < count; index = next++) work(index);
    });
  }
  for (std::future<void>& thread : running) thread.get();
}

}  // namespace algorace
