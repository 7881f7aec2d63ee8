// Looks at what each subject of a gate really runs, in one untimed run of each side under strace.
//
//   Observer observer(base, head, rules);
//   subject = observer.Watch(subject, label);
//
// The files that it sees show whether a side runs its own code (outside.h), whether a subject that
// BASE cannot run is really new, and which programs to relink (placement.h). It also sees a crash
// that a script hides.
#pragma once

#include <array>
#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "algorace/decide/rules.h"
#include "algorace/gate/outside.h"
#include "algorace/measure/subject.h"

namespace algorace {

// A round that only shows whether the sides run, and is as short as the subject allows.
Round TrialRound(std::vector<size_t> sides, Stage stage, double deadline = INFINITY);

class Observer {
 public:
  // The arguments outlive it. Throws Error if a build read the checkout, or if BASE lacks a suite
  // that the change does not add.
  Observer(const Build& base, const Build& head, const GateRules& rules);

  // The same subject, which looks at the files after its first round that succeeds, and throws
  // Error if they show that a verdict would be wrong. First rounds are taken one at a time.
  SharedSubject Watch(SharedSubject subject, const std::string& label);

  // Keeps the result from passing if something could not be observed.
  void Report(GateResult& result) const;

  // The subjects that ran on both sides, and each side's own files that they opened.
  std::vector<SharedSubject> working;
  std::array<std::set<std::filesystem::path>, 2> own_files;

 private:
  class Watched;

  // The failures of a round in which HEAD ran, as its traced files show them.
  std::array<Failure, 2> Observe(Subject& subject, const std::string& label, double deadline,
                                 const Failure& of_base);
  Observed Trace(Subject& subject, size_t side, const std::string& label, double deadline);
  std::vector<std::filesystem::path> LackingInBase(const FileUses& of_head) const;
  void RequireAdded(const std::vector<std::filesystem::path>& lacking,
                    const std::string& label) const;

  std::array<const Build*, 2> builds_;
  const GateRules& rules_;
  std::optional<OutsideCheck> outside_;
  std::string unobserved_;  // Why, if anything is.
};

}  // namespace algorace
