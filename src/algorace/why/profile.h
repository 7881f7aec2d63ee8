// What profiling has shown about one side of a comparison: its counts, what kind of time it takes,
// and its hot lines and loop. Profiles are stored with results and verdicts.
//
//   if (profile.counts) Show(profile.counts->cache_misses);
//   for (const HotSpot& line : profile.lines) Show(line.share, line.place, line.text);
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace algorace {

// A line of source or an instruction, with its share of the side's cost.
struct HotSpot {
  std::string place{};  // Such as "sort.cc:12". Without line tables, it is a function's name.
  std::string text{};
  double share = 0;
};

// The stretch of machine code that has the most cost.
struct HotLoop {
  std::string function{};
  double share = 0;
  bool loops = false;        // If it is false, this is a whole function that has no hot loop.
  bool own = false;          // Whether it is the user's code, and not a library's.
  uint64_t vector_bits = 0;  // The width of its vector registers, or 0 if it is scalar.
  uint64_t access_bits = 0;  // Its narrowest access to memory, or 0 if that is unknown.
  std::vector<HotSpot> source{};
  std::vector<HotSpot> assembly{};
};

// Callgrind's counts for one item. The misses are simulated.
struct SimulatedCounts {
  double instructions = 0;
  double branch_misses = 0;
  double cache_misses = 0;        // In the level 1 data cache.
  double outer_cache_misses = 0;  // In the level 2 cache as well.
  double allocations = 0;
};

// Shares of the wall-clock time of a sampled run. They do not overlap.
struct TimeShares {
  double allocation = 0;  // In the allocator, or in page faults.
  double system = 0;      // In the kernel, for any other reason.
  double waiting = 0;
};

struct Profile {
  std::optional<SimulatedCounts> counts{};
  std::optional<TimeShares> shares{};
  bool parallel = false;  // Whether it works on several cores at once.
  // Whether the shares in `lines` and `loop` are of its time. Otherwise they are of instructions.
  bool by_time = false;
  std::vector<HotSpot> lines{};  // The hottest first.
  std::optional<HotLoop> loop{};
  std::vector<std::string> missing{};  // A sentence on each thing that could not be found out.
};

// Why one side is slower than another.
enum class Cause {
  kUnclear,       // The evidence does not account for the gap.
  kInstructions,  // It runs that many more of them.
  kScalar,        // It runs more because its hot loop is not vectorised, and the other's is.
  kAllocation,
  kBranches,
  kCache,
  kLatency,  // Its hot loop runs few instructions per nanosecond, for none of the other reasons.
  kSystem,
  kWaiting,
};

}  // namespace algorace
