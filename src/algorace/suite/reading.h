// Measures one benchmark of a suite, in a process of its own.
#pragma once

#include <vector>

#include "algorace/base/status.h"
#include "algorace/suite/callgrind.h"
#include "algorace/suite/recording.h"
#include "algorace/suite/suite.h"

namespace algorace {

inline constexpr double kShortSeconds = 0.005;
inline constexpr double kPlainSeconds = 0.5;  // Google Benchmark's own default.

struct Request {
  const Suite* suite;
  Benchmark benchmark;
  double seconds = kPlainSeconds;  // At least, unless the benchmark or the user says otherwise.
  bool counted = false;            // Whether it runs under Callgrind.
  int core = -1;
};

struct Reading {
  Recorded run;
  RecordedContext context{};
  Usage usage{};
  double seconds = 0;  // Of the whole process.
  Count count{};       // If that was asked for.
};

// Runs all the requests at once. Throws Error for a failure that is not the benchmark's.
std::vector<Measured<Reading>> TakeReadings(const std::vector<Request>& requests);

}  // namespace algorace
