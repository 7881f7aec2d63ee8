// Reads the JSON that Google Benchmark 1.7 to 1.9 writes.
#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "algorace/base/status.h"

namespace algorace {

// All rows of one benchmark.
struct Recorded {
  std::string name;  // A repeated name gets " #2", " #3" and so on.
  Status status{};
  // Nanoseconds per iteration on the clock that it asked for: one per repetition, or the median
  // alone if there are only aggregates.
  std::vector<double> times{};
  bool aggregates_only = true;
  double iterations = 0;  // This and the rest are of the last repetition.
  double items_per_second = 0;
  size_t threads = 1;
};

struct Recording {
  std::map<std::string, std::string> context;
  std::vector<Recorded> benchmarks;
};

// Throws Error, starting with `name`, if the text is empty, cut off or something else.
Recording ParseRecording(std::string_view text, const std::string& name);

// The name of the `occurrence`th benchmark called `name`, counted from 1.
std::string NumberedName(const std::string& name, size_t occurrence);

}  // namespace algorace
