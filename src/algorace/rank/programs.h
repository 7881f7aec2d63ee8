// Races whole programs. It records their failures on inputs from any source, and then times those
// that passed: as whole processes, by the wall clock, on one core.
//
//   ProgramRace race(start, lineup, invocation);
//   race.Record(trial);
//   race.Time(trial_for, /*least=*/std::nullopt, progress);
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <vector>

#include "algorace/base/progress.h"
#include "algorace/decide/results.h"
#include "algorace/subjects/command/trial.h"

namespace algorace {

struct ProgramRace {
  // Enters the programs in `start`, whose heats have no sides yet.
  ProgramRace(RaceResult start, TrialSetup all, Invocation started_as);

  // The programs that have not failed.
  std::vector<size_t> Left() const;

  // Disqualifies those that failed in a trial.
  void Record(const Trial& trial);

  // Prints the failures so far, for a run that is cut short before its report.
  void PrintFailures() const;

  // Times the remaining programs. `trial_for` returns their trial on a heat's input. A program's
  // start-up time is its time in the first heat or, if that is less, on the input `least`, where
  // its answer is not checked.
  void Time(const std::function<Trial(const Heat&)>& trial_for,
            std::optional<std::string_view> least, const Progress& progress);

  TrialSetup lineup;
  RaceResult result;
  Invocation invocation;
  // If this is set, it can add to each failure before that is recorded.
  std::function<void(const Trial&, Failure&)> annotate{};
};

}  // namespace algorace
