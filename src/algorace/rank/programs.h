// Races whole programs. It records their failures on inputs from any source, and then times those
// that passed: as whole processes, by the wall clock, on one core.
//
//   ProgramRace race(start, lineup, invocation);
//   race.Record(trial);
//   race.Time({small_input, large_input}, /*least=*/std::nullopt);
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "algorace/decide/results.h"
#include "algorace/subjects/command/trial.h"

namespace algorace {

class ProgramRace {
 public:
  // Enters the programs in `start`, whose heats have no sides yet.
  ProgramRace(RaceResult start, TrialSetup all, Invocation started_as);
  virtual ~ProgramRace() = default;

  // The programs that have not failed.
  std::vector<size_t> Left() const;

  // Disqualifies those that failed in a trial.
  void Record(const Trial& trial);

  // Prints the failures so far, for a run that is cut short before its report.
  void PrintFailures() const;

  // Times the remaining programs. There is one input for each heat. A program's
  // start-up time is its time in the first heat or, if that is less, on the input `least`, where
  // its answer is not checked.
  void Time(const std::vector<ProgramInput>& inputs, std::optional<std::string_view> least);

  TrialSetup lineup;
  RaceResult result;
  Invocation invocation;

 protected:
  // Can add to a failure before that is recorded.
  virtual void Annotate(const Trial& /*trial*/, Failure& /*failure*/) {}
};

}  // namespace algorace
