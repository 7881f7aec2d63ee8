#include "algorace/os/heap.h"

#include <malloc.h>

#include <cstdlib>

namespace algorace {
namespace {

constexpr int kMmapThreshold = 32 << 20;
constexpr int kTrimThreshold = 2 * kMmapThreshold;

size_t FreeHeapBytes() { return mallinfo2().fordblks; }

}  // namespace

SteadyHeap::SteadyHeap() {
  mallopt(M_MMAP_THRESHOLD, kMmapThreshold);
  mallopt(M_TRIM_THRESHOLD, kTrimThreshold);
  if (FreeHeapBytes() < kMmapThreshold) return;
  shrunk_ = malloc_trim(0) != 0;
  // Take large blocks until no free region can hold another. A block that does not reduce the free
  // bytes was mapped instead, which shows that this point has been reached.
  for (size_t before = FreeHeapBytes(); before >= kMmapThreshold; before = FreeHeapBytes()) {
    withheld_.push_back(std::malloc(kMmapThreshold));
    if (FreeHeapBytes() + kMmapThreshold / 2 > before) break;
  }
}

SteadyHeap::~SteadyHeap() {
  for (void* block : withheld_) std::free(block);
}

}  // namespace algorace
