// Checks programs on inputs from anywhere, and then times those that passed: as whole processes,
// by the wall clock, on one core.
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
  ProgramRace(RaceResult start, Lineup all, Invocation started_as);

  // The programs that have not failed.
  std::vector<size_t> Left() const;

  // Disqualifies those that failed in a trial.
  void Record(const Trial& trial);

  // For a run that is cut short before its report.
  void PrintFailures() const;

  // `trial_for` gives the trial of all who are left on a heat's input. Start-up is the time in
  // the first heat or, if that is less, on `least`, where a program's answer does not matter.
  void Time(const std::function<Trial(const Heat&)>& trial_for,
            std::optional<std::string_view> least, const Progress& progress);

  Lineup lineup;
  RaceResult result;
  Invocation invocation;
  std::function<void(const Trial&, Failure&)> annotate{};  // Before a failure is recorded.
};

}  // namespace algorace
