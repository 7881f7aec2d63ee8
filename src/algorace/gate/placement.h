// Makes the placement of code part of the experiment.
//
// Unchanged code can gain or lose a fifth of its time by landing at another address. So the
// programs and libraries that the subjects run are linked again and again with their functions
// shuffled, and no two pairs of a subject share a link. One interval then covers both noise and
// placement. Where that cannot be done, both sides are timed as they were built.
//
//   ShuffledLinks links(base, head, observer);
//   GateResult result = GateSubjects(subjects, subjects.size(), rules, &links);
//   links.Report(result);
#pragma once

#include <array>
#include <string>

#include "algorace/gate/observer.h"
#include "algorace/git/relink.h"
#include "algorace/measure/rounds.h"

namespace algorace {

class ShuffledLinks : public Layouts {
 public:
  // The arguments outlive it. The observer has seen every subject before the first call of Next.
  ShuffledLinks(const Build& base, const Build& head, const Observer& observer)
      : builds_{&base, &head}, observer_(observer) {}

  bool Next() override;
  bool varied() const override { return links_ > 0; }
  void Restore() override { relinker_.Restore(); }

  // Says how many links there were, or why there were none.
  void Report(GateResult& result) const;

 private:
  void Start();

  std::array<const Build*, 2> builds_;
  const Observer& observer_;
  Relinker relinker_;
  bool started_ = false;
  uint64_t links_ = 0;    // How many layouts have been made.
  std::string obstacle_;  // Why relinking was given up, if it was.
};

}  // namespace algorace
