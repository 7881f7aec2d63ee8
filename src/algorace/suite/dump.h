// Reads what Callgrind wrote about one stretch of a program.
#pragma once

#include <map>
#include <string>
#include <string_view>

namespace algorace {

// Totals over all iterations of a timed loop. They include some instructions of the library's own.
struct Count {
  static constexpr double kMostOverhead = 400;

  double instructions = 0;
  double branch_misses = 0;  // In Callgrind's simulated predictor.
  double allocations = 0;    // Calls to malloc, operator new and their kin.
  double iterations = 0;
  std::map<std::string, double> functions{};  // The instructions in each, by short name.
  std::string blind{};                        // Why this is not what the benchmark times, if so.
  bool profiled = false;                      // Whether a ProfilerManager watched the loop.
};

// Adds a dump that has its names in full. Returns false if it is cut off.
bool AddDump(std::string_view dump, Count& count);

// A function's name without its return type, template arguments, parameters and clone suffixes.
std::string ShortName(std::string_view function);

}  // namespace algorace
