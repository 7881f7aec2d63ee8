// Gives a variant the heap of an ordinary process that has warmed up, whoever ran before it.
//
//   const SteadyHeap heap;
//   Time(variant);
#pragma once

#include <vector>

namespace algorace {

// glibc's malloc adapts its mmap threshold to the largest block that has been freed, so one variant
// would change another's costs. This fixes the threshold at the highest value that it can adapt to:
// a block of 32 MiB or more is mapped and faulted in for each allocation, and smaller ones are
// reused from the heap.
//
// A large block would still be cut from any free region of the heap that another variant has left.
// So those regions are given back to the system, and kept out of use while this object lives.
class SteadyHeap {
 public:
  SteadyHeap();
  SteadyHeap(const SteadyHeap&) = delete;
  SteadyHeap& operator=(const SteadyHeap&) = delete;
  ~SteadyHeap();

  // Whether memory was given back, so that the next call may have to fault it in again.
  bool shrunk() const { return shrunk_; }

 private:
  bool shrunk_ = false;
  std::vector<void*> withheld_;
};

}  // namespace algorace
