// Looks at what each subject of a gate really runs, in one untimed run of each side under strace.
//
//   Observer observer(base, head, rules);
//   subject = observer.Watch(subject, label, /*any_length=*/true);
//
// The files that it sees show whether a side runs its own code (outside.h), whether a subject that
// BASE cannot run is really new, and which programs to relink (placement.h). It also sees a crash
// that a script hides, and whether the sides are the same (same_inputs.h).
#pragma once

#include <array>
#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "algorace/decide/rules.h"
#include "algorace/gate/outside.h"
#include "algorace/gate/same_inputs.h"
#include "algorace/measure/subject.h"

namespace algorace {

// A round that only shows whether the sides run, and is as short as the subject allows.
Round TrialRound(std::vector<size_t> sides, Stage stage, double deadline = INFINITY);

class Observer {
 public:
  // The arguments outlive it. Throws Error if a build read the checkout, or if BASE lacks a suite
  // that the change does not add.
  Observer(const Build& base, const Build& head, const GateRules& rules);

  // Wraps a subject so that its first successful round is followed by a traced run of each side.
  // That round throws Error if the files show that a verdict would be wrong. The observer is not
  // thread-safe, and relies on first rounds being taken one at a time.
  // A benchmark has `any_length`, and a command does not.
  SharedSubject Watch(SharedSubject subject, const std::string& label, bool any_length);

  // Whether every subject has run on both sides, with the same inputs. A benchmark may open a file
  // only after many iterations, so this first traces each once more, at full length.
  bool ShowSameInputs(double deadline);

  // Keeps the result from passing if something could not be observed.
  void Report(GateResult& result) const;

  // The subjects that ran on both sides.
  std::vector<SharedSubject> working;
  // For each side, the files in its own folder that its traced runs opened.
  std::array<std::set<std::filesystem::path>, 2> own_files;

 private:
  class Watched;

  // Traces the sides after a round in which HEAD succeeded, and returns each side's failure as the
  // traces show it. `of_base` is BASE's failure in that round, if any.
  std::array<Failure, 2> Observe(Subject& subject, const std::string& label, double deadline,
                                 const Failure& of_base);
  // Runs one side under strace, with retries if it fails, and adds to `own_files`.
  Observed Trace(Subject& subject, size_t side, const std::string& label, double deadline);
  std::vector<std::filesystem::path> LackingInBase(const FileUses& of_head) const;
  void RequireAdded(const std::vector<std::filesystem::path>& lacking,
                    const std::string& label) const;

  std::array<const Build*, 2> builds_;
  const GateRules& rules_;
  std::optional<OutsideCheck> outside_;
  SameInputs same_inputs_;
  bool same_so_far_;
  size_t watched_ = 0;
  std::vector<std::pair<SharedSubject, std::string>> benchmarks_;  // With their labels.
  std::string unobserved_;  // Why a run could not be traced, or empty if all could.
};

}  // namespace algorace
