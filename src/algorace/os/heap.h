// Gives a variant the heap of an ordinary process that has warmed up, whoever ran before it.
//
//   const SteadyHeap heap;
//   Time(variant);
#pragma once

#include <vector>

namespace algorace {

// glibc's malloc tunes itself by the largest block that anyone has freed, so one variant would set
// another's costs. This fixes it where that tuning ends: a block of 32 MiB or more is mapped and
// faulted in for each allocation, and smaller ones are reused from the heap.
//
// A large block would still be cut from any free stretch of the heap that a rival has left. So
// those stretches are given back to the system, and kept out of use while this object lives.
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
