#pragma once

namespace algorace {

// What to measure.
struct Metrics {
  bool NeedsValgrind() const { return instructions || memory; }

  bool time = true;
  bool instructions = false;
  bool memory = false;  // Allocations, and the peak of resident memory.
};

}  // namespace algorace
