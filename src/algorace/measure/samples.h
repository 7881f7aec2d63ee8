// The table that all measuring fills, and that all ranks and verdicts are drawn from.
//
// A *side* is one of the things compared: a variant, a program, or BASE or HEAD. A *sample* is one
// measurement of one side, and a *round* is one sample of each side, close together in time.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "algorace/base/failure.h"
#include "algorace/measure/metrics.h"
#include "algorace/os/trace.h"

namespace algorace {

// Samples of different stages are never mixed.
enum class Stage {
  kShort,       // As short as the subject allows.
  kFullLength,  // As long as a run by hand.
  kWholeSuite,  // Short, in one process with the rest of its suite.
  kWeighed,     // As long as a run by hand, for the peak memory of all its processes together.
  kTraced,      // As short as can be, for the files that it uses.
};

// How the sides of a round use the machine, from the most precise way to the most tolerant.
//
// Two processes that share a core meet the same machine every few milliseconds, so their CPU times
// differ by far less noise than two runs in turn. But sharing spoils real time, and one core hides
// lost parallelism.
enum class Sharing { kAtOnce, kInTurn, kAnyCore };

// What measuring shows of a side, beside amounts.
struct Remarks {
  Failure failure{};                 // Why it has no amount, or no more.
  Sharing needs = Sharing::kAtOnce;  // A round that shared more than this does not count.
  std::string blind{};               // Why its counts are not of what is timed, if so.
  std::string note{};
};

struct Sample : Remarks {
  Amounts amounts{};
  std::map<std::string, double> functions{};  // Of a count: the instructions in each.
  Observed observed{};                        // Of a traced round.
  bool beyond_cpu_time = false;               // Whether it waited, or worked on other threads.
};

// All samples of one side. Equal positions in two sides' lists are the same round.
struct Side : Remarks {
  const std::vector<double>& Of(Metric metric, Stage stage = Stage::kShort) const;
  std::vector<double>& At(Metric metric, Stage stage = Stage::kShort) {
    return amounts[{metric, stage}];
  }

  // The median, if there is any sample.
  std::optional<double> Typical(Metric metric) const;

  std::map<std::pair<Metric, Stage>, std::vector<double>> amounts{};
  bool runs_with_suite = false;  // Whether its subject can take rounds of Stage::kWholeSuite.
};

using SampleTable = std::vector<Side>;

Sharing Needs(const SampleTable& table);

}  // namespace algorace
