// What `compare` measures and `report` draws: raw samples, with nothing derived from them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace algorace {

struct Entrant {
  std::string name;
  std::string summary{};
  std::string time{};  // Declared complexity.
  std::string space{};
  std::string failure{};  // Its counterexample, if it is wrong.
  bool floor = false;     // Only a yardstick, which solves nothing.
};

// One entrant in one race. All amounts are per item.
struct Entry {
  std::vector<double> nanoseconds{};  // One per round.
  std::optional<double> instructions{};
  std::optional<double> branch_misses{};
  std::optional<double> startup_nanoseconds{};  // A program's time on the smallest input.
  std::string skipped{};                        // Why nothing was measured.
  std::string note{};
};

struct Race {
  std::string workload;
  uint64_t size = 0;
  std::vector<Entry> entries{};  // One per entrant.
};

struct Contest {
  std::string problem;
  std::string kind;  // "kernel", "text" or "program".
  std::string item;
  uint64_t judge_size = 0;
  std::string baseline;
  std::vector<Entrant> entrants{};
  std::vector<Race> races{};  // By workload, then by size.
};

struct Context {
  std::string date;
  std::string cpu;
  uint64_t cores = 0;
  std::string system;
  std::string compiler;
  std::string flags;
  std::string target;
  std::string commit;
  uint64_t seed = 0;
};

struct Results {
  Context context;
  std::vector<Contest> contests{};
};

// This machine and this build, now.
Context CurrentContext(uint64_t seed);

// results.json; docs/results-format.md describes it.
std::string FormatResults(const Results& results);

// Throws Error, starting with `name`, if the text is damaged or of an unknown version.
Results ParseResults(std::string_view text, const std::string& name);

}  // namespace algorace
