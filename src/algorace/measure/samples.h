// The table that holds all samples, and from which all ranks and verdicts are computed.
//
// A *side* is one of the things compared: a variant, a program, or BASE or HEAD. A *sample* is one
// measurement of one side, and a *round* is one sample of each side, close together in time.
//
//   SampleTable table(2);
//   table[0].At(Metric::kTime) = {52.0, 53.1, 70.7};
//   const std::optional<double> median = table[0].MedianOf(Metric::kTime);  // 53.1
#pragma once

#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "algorace/base/failure.h"
#include "algorace/measure/call_graph.h"
#include "algorace/measure/metrics.h"
#include "algorace/os/trace.h"

namespace algorace {

// The kind of run that a sample comes from. Samples of different stages are never mixed.
enum class Stage {
  kShort,       // As short as the subject allows.
  kFullLength,  // As long as a run by hand.
  kWholeSuite,  // Short, in one process with the rest of its suite.
  kPeakMemory,  // Full length, to measure the peak memory of all its processes together.
  kTraced,      // As short as possible, to record which files it uses.
  kGrowth,      // Counted so that the counts of different sizes can be compared.
  kProfiled,    // Under the sampler or, if counted, with simulated caches and branches.
};

// How the sides of a round use the machine, from the most precise way to the most tolerant: at the
// same time on one core, in turn on one core, or in turn on any cores.
//
// Two processes that share a core alternate every few milliseconds and so meet the same conditions.
// The ratio of their CPU times is far less noisy than that of two runs in turn. But sharing a core
// distorts real time, and a single core hides a loss of parallelism.
enum class Sharing { kAtOnce, kInTurn, kAnyCore };

// What a measurement reveals about a side, apart from numbers.
struct Remarks {
  Failure failure{};                 // Why it gave no sample, or stopped giving them.
  Sharing needs = Sharing::kAtOnce;  // A round that shares more than this does not count.
  std::string uncountable{};         // Why counts would not reflect the timed work, if so.
  std::string note{};
};

// One benchmark's result in the output of a program that measures itself.
struct PrintedRow {
  std::string name;
  std::string title{};  // Its test case or its table, which tells equal names apart.
  std::string line{};   // As it was printed, for messages.
  double value = 0;     // A time is in nanoseconds.
  double step = 0;      // What 1 in the last printed digit is worth.
  bool is_time = false;
  std::string unit{};  // For a time, what it is per, such as "byte", if the program says so.
  Failure failure{};
};

using PrintedRows = std::vector<PrintedRow>;

struct Sample : Remarks {
  Amounts amounts{};
  CallGraph graph{};  // If profiled: where the samples fell, or all instructions if it was counted.
  Observed observed{};                   // If traced: what it was seen to use.
  bool beyond_cpu_time = false;          // Whether it waited, or worked on other threads.
  std::optional<PrintedRows> printed{};  // If the numbers in its output are what counts.
};

// All samples of one side. Equal positions in two sides' lists are the same round.
struct Side : Remarks {
  const std::vector<double>& Of(Metric metric, Stage stage = Stage::kShort) const;
  std::vector<double>& At(Metric metric, Stage stage = Stage::kShort) {
    return amounts[{metric, stage}];
  }

  // The median of the short rounds, or nullopt if there are none.
  std::optional<double> MedianOf(Metric metric) const;

  std::map<std::pair<Metric, Stage>, std::vector<double>> amounts{};
  bool runs_with_suite = false;        // Whether its subject can take rounds of Stage::kWholeSuite.
  std::vector<PrintedRows> printed{};  // One for each round, if its samples have them.
};

using SampleTable = std::vector<Side>;

// The most precise kind of sharing that all sides tolerate.
Sharing Needs(const SampleTable& table);

}  // namespace algorace
