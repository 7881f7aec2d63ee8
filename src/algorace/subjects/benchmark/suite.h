// Lists and starts the benchmarks of a suite, which is any unmodified Google Benchmark executable.
//
//   const Suite suite = {.path = "build/bench"};
//   const std::vector<Benchmark> benchmarks = suite.List("BM_Parse");
//   const Outcome outcome = Run(suite.Start({"--benchmark_filter=BM_Parse"}));
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <vector>

#include "algorace/os/process.h"
#include "algorace/os/resources.h"
#include "algorace/subjects/benchmark/recording.h"

namespace algorace {

struct Benchmark {
  // The name as a Recording has it: valid UTF-8, and numbered if an earlier benchmark shares it.
  std::string UniqueName() const;

  std::string name;
  size_t occurrence = 1;  // Its position among the benchmarks of that name, from 1.
};

// Thrown if an executable is not a suite, or cannot list its benchmarks.
struct ListingError : Error {
  using Error::Error;
};

inline constexpr const char* kSanitizedWarning =
    "The suite is built with a sanitizer, so its times say little about a normal build.";

struct Suite {
  // Throws ListingError if the executable cannot list its benchmarks. An empty filter selects all.
  std::vector<Benchmark> List(const std::string& filter) const;

  // Whether it was built with AddressSanitizer, ThreadSanitizer or MemorySanitizer.
  bool IsSanitized() const;

  // The command that runs the suite. The user's arguments come first, where its main may expect
  // them, and then `flags`. Of two flags with one name, the last wins.
  Command Start(const std::vector<std::string>& flags) const;

  std::string path;
  std::vector<std::string> arguments{};
  double timeout = 60;  // Seconds per run.
  double most_bytes = DefaultMemoryLimit();
  std::string name{};  // Its path in a tree, if it is in one, with any arguments of its own.
  std::filesystem::path folder{};  // To run in, instead of ours.
  RecordedContext context{};       // From the first run that was measured.
  bool shortens_min_time = false;  // Whether a short run may ignore a benchmark's own MinTime().
};

// Google Benchmark also reads every flag from an environment variable. These settings override any
// that our caller has set, and leave other names that start with BENCHMARK_ to the user's program.
std::vector<std::string> NeutralVariables();

// A run's failure, with the end of its standard error. The library's banner is removed first, so
// that it does not crowd out the cause.
Failure WithoutBanner(const Outcome& outcome);

}  // namespace algorace
