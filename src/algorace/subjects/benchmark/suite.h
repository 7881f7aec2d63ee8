// Any unmodified Google Benchmark executable.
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
  // As in a recording: valid UTF-8, and with a number if it is not the first of its name.
  std::string UniqueName() const;

  std::string name;
  size_t occurrence = 1;
};

struct Unlisted : Error {
  using Error::Error;
};

struct Suite {
  // Throws Unlisted if the executable cannot list its benchmarks. An empty filter selects all.
  std::vector<Benchmark> List(const std::string& filter) const;

  // Finds out how it has to be started. This sets the two flags below.
  void Inspect();

  // Starts it with the user's arguments, which its main may expect first, and then `flags`. Of two
  // flags with one name, the last wins.
  Command Start(const std::vector<std::string>& flags) const;

  std::string path;
  std::vector<std::string> arguments{};
  double timeout = 60;  // Seconds per run.
  double most_bytes = UsualMemoryLimit();
  std::string name{};              // Its path in a tree, if it is in one.
  std::filesystem::path folder{};  // To run in, instead of ours.
  RecordedContext context{};       // From the first run that was measured.
  bool linked_statically = false;
  bool fixed_addresses = false;
};

// Google Benchmark reads every flag from a variable too. These undo what our caller may have set,
// and leave other names that start with BENCHMARK_ to the user's program.
std::vector<std::string> NeutralVariables();

// The library says this only in words.
bool MatchedNothing(const Outcome& outcome);

// A run's failure, with last words that the library's banner does not crowd out.
Failure WithoutBanner(const Outcome& outcome);

}  // namespace algorace
