// Reads the JSON that Google Benchmark 1.7 to 1.9 writes.
//
//   const Recording recording = ParseRecording(ReadText("base.json"), "base.json");
//   const std::vector<double>& nanoseconds = recording.benchmarks.at("BM_Parse").times();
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
  // The times on the clock that the benchmark is judged by.
  const std::vector<double>& times() const { return by_real_time ? real_times : cpu_times; }

  Failure failure{};
  bool by_real_time = false;  // Set if it asks for real time, or its CPU times are unusable.
  // Nanoseconds per iteration, one value for each repetition. If the file has only aggregates,
  // there is one value: their median, or else their mean.
  std::vector<double> real_times{};
  std::vector<double> cpu_times{};
  bool aggregates_only = true;
  // The remaining members describe the last repetition.
  double iterations = 0;
  size_t threads = 1;
  bool memory_managed = false;  // Whether its loop ran once more, for a MemoryManager.
};

// The "context" object of the JSON, which describes the machine and the library.
using RecordedContext = std::map<std::string, std::string>;

struct Recording {
  RecordedContext context;
  // The key is the name. A repeated name gets " #2", " #3" and so on, in order of registration.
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
