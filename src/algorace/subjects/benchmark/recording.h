// Reads the JSON that Google Benchmark 1.7 to 1.9 writes.
#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "algorace/base/failure.h"

namespace algorace {

// All rows of one benchmark.
struct Recorded {
  // On the clock that it asked for.
  const std::vector<double>& times() const { return by_real_time ? real_times : cpu_times; }

  Failure failure{};
  bool by_real_time = false;
  // Nanoseconds per iteration: one per repetition, or the median of aggregates alone.
  std::vector<double> real_times{};
  std::vector<double> cpu_times{};
  bool aggregates_only = true;
  double iterations = 0;  // This and the rest are of the last repetition.
  size_t threads = 1;
  bool memory_managed = false;  // Whether its loop ran once more, for a MemoryManager.
};

using RecordedContext = std::map<std::string, std::string>;

struct Recording {
  RecordedContext context;
  // By name. One that repeats gets " #2", " #3" and so on, in the order of registration.
  std::map<std::string, Recorded> benchmarks;
};

// Throws Error, starting with `name`, if the text is empty, cut off or something else.
Recording ParseRecording(std::string_view text, const std::string& name);

// Whether Google Benchmark gave the name this part, such as "real_time" or "iterations:".
bool HasPart(const std::string& name, const std::string& part);

inline bool AsksForRealTime(const std::string& name) {
  return HasPart(name, "real_time") || HasPart(name, "manual_time");
}

// The name of the `occurrence`th benchmark called `name`, counted from 1.
std::string NumberedName(const std::string& name, size_t occurrence);

}  // namespace algorace
