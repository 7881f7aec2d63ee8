// The layout of the file in which src/sampler.cc records one process. The process maps the file
// into its memory, so the record is complete however the process ends.
//
//   for (const SampleLog::Stack& stack : std::span(log.stacks).first(log.stack_count)) Use(stack);
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace algorace {

// The variables that name the folder for these files, and ask for the fine clock; see sampler.h.
inline constexpr const char* kSampleFolderVariable = "ALGORACE_SAMPLES";
inline constexpr const char* kFineClockVariable = "ALGORACE_FINE_CLOCK";

struct SampleLog {
  // An executable or a library. Its addresses in memory are those in its file plus `bias`.
  struct Object {
    uintptr_t bias;
    uintptr_t end;
    std::array<char, 1024> path;
  };

  // Google Benchmark reads a CPU-time clock whenever it starts or stops its timer. A phase is all
  // the time that follows such readings from one place in the code, each up to the next reading.
  struct Phase {
    std::array<void*, 4> readers;  // The return addresses that lead to that place.
    double seconds;
    double user_seconds;
    double system_seconds;
    long page_faults;
    long waits;
  };

  struct Stack {
    size_t phase;
    size_t depth;
    // The first kOwnFrames are the signal handler's. Then comes the instruction that was
    // interrupted, and then the return addresses.
    std::array<void*, 62> frames;
  };
  static constexpr size_t kOwnFrames = 3;

  std::array<Object, 256> objects;  // Unused ones have no end.
  std::array<Phase, 64> phases;     // The first is the time before any reading.
  size_t stack_count;               // It may exceed the room for them.
  std::array<Stack, 1 << 15> stacks;
};

}  // namespace algorace
