// Reads what Callgrind wrote about one stretch of a program.
#pragma once

#include <map>
#include <string>
#include <string_view>

#include "algorace/measure/samples.h"

namespace algorace {

// A count includes up to so many instructions of Google Benchmark's own.
inline constexpr double kMostOverhead = 400;

// Totals over all iterations of a timed loop.
struct Count {
  Count& operator+=(const Count& other);

  double instructions = 0;
  double branch_misses = 0;                   // In Callgrind's simulated predictor.
  double allocations = 0;                     // Calls to malloc, operator new and their kin.
  std::map<std::string, double> functions{};  // The instructions in each, by short name.
  std::string blind{};                        // Why this is not what the benchmark times, if so.
  bool profiled = false;                      // Whether a ProfilerManager watched the loop.
};

Sample PerIteration(const Count& count, double iterations);

// Adds a dump that has its names in full. Returns false if it is cut off.
bool AddDump(std::string_view dump, Count& count);

// The same without the functions, which is far quicker.
bool AddTotalsOf(std::string_view dump, Count& count);

// A function's name without its return type, template arguments, parameters and clone suffixes.
std::string ShortName(std::string_view function);

}  // namespace algorace
