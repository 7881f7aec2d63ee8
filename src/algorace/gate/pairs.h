// Runs one benchmark on both sides, in the most precise way that is fair to it.
//
// Two processes that share a core meet the same machine every few milliseconds, so their CPU times
// differ by far less noise than two runs in turn. But sharing spoils real time, and one core hides
// lost parallelism. So the first pair runs freely, and shows what the benchmark can bear.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "algorace/gate/verdict.h"
#include "algorace/suite/reading.h"

namespace algorace {

struct Pair {
  Reading base;
  Reading head;
};

// Thrown when a side gives no reading. BASE has had several tries.
struct Unpaired {
  Status base;
  Status head;
};

class Pairs {
 public:
  // A side that lacks the benchmark is null.
  Pairs(const Suite* base, const Suite* head, Benchmark benchmark)
      : suites_{base, head}, benchmark_(std::move(benchmark)) {}

  const Benchmark& benchmark() const { return benchmark_; }

  Pair Time(double seconds);

  // Under Callgrind, over enough iterations to drown the library's overhead if the benchmark allows
  // that. Throws Error if it fails, since the benchmark has run by itself.
  Pair CountLoops();

  // Says what went wrong on the way, and whether real time rose.
  void Report(const Stakes& stakes, Finding& finding) const;

 private:
  enum class Mode { kShared, kPinned, kFree };  // It only ever moves to the right.

  Pair Take(double seconds, bool counted, bool together, int core);
  void RequireSoundHead() const;
  std::vector<Measured<Reading>> ReadBoth(const Request& request, bool together);

  std::array<const Suite*, 2> suites_;
  Benchmark benchmark_;
  Mode mode_ = Mode::kShared;
  bool exclusive_ = false;  // Whether it has failed beside the other side.
  bool times_a_wait_ = false;
  size_t taken_ = 0;
  double count_seconds_ = 0.02;
  Paired real_;                  // From the pairs that ran in turn.
  std::optional<Change> waits_;  // Real time in a plain pair in which only HEAD waited.
  std::string trouble_;
};

}  // namespace algorace
