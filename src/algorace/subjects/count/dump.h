// Parses a Callgrind dump, which is the profile of one stretch of a program's run.
//
//   Count count;
//   if (!AddDump(ReadText(file), count)) throw Error("the dump is cut off");
//   const Sample sample = PerIteration(count, iterations);
#pragma once

#include <string>
#include <string_view>

#include "algorace/measure/samples.h"

namespace algorace {

// The most instructions that Google Benchmark itself adds to the count of a timed loop.
inline constexpr double kMostOverhead = 400;

// Totals over all iterations of a timed loop.
struct Count {
  Count& operator+=(const Count& other);

  double instructions = 0;
  double branch_misses = 0;       // In Callgrind's simulated predictor.
  double cache_misses = 0;        // In its simulated level 1 data cache.
  double outer_cache_misses = 0;  // In its level 2 cache as well.
  double allocations = 0;         // Calls to malloc, operator new and the like.
  CallGraph graph{};              // If the dump has the addresses of instructions.
  std::string uncountable{};      // Why the count misrepresents the time, if it does.
  bool profiled = false;          // Whether a ProfilerManager watched the loop.
  bool paused = false;  // Whether the last dump was written because the benchmark paused its clock.
};

// Turns the totals into a sample of amounts per iteration.
Sample PerIteration(const Count& count, double iterations);

// Adds a dump to `count`, and returns false if it is cut off. The dump must have been written with
// --compress-strings=no and --compress-pos=no.
bool AddDump(std::string_view dump, Count& count);

// Like AddDump, but reads only the total of instructions, which is far quicker.
bool AddTotalsOf(std::string_view dump, Count& count);

// A function's name without its return type, template arguments, parameters and clone suffixes.
std::string ShortName(std::string_view function);

}  // namespace algorace
