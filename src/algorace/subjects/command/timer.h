// Turns runs of whole programs into samples. Shell commands and contest programs are both timed
// through this class, and differ only in how they are started and checked.
//
//   class Sleepers : public ProgramTimer {
//     std::map<size_t, Outcome> RunOnce(const Round& round) override {
//       return round.Run({{0, {{"sleep", "1"}}}, {1, {{"sleep", "2"}}}});
//     }
//   };
#pragma once

#include <map>

#include "algorace/measure/subject.h"

namespace algorace {

class ProgramTimer : public Subject {
 public:
  // A sample is the mean of as many runs as fill the round's seconds. It goes by the wall clock,
  // unless the sides share a core.
  Samples Take(const Round& asked) override;

 protected:
  // Runs each side of the round once.
  virtual std::map<size_t, Outcome> RunOnce(const Round& round) = 0;

  // Whether the side has been seen to use several cores, in this run or an earlier one.
  virtual bool IsParallel(size_t /*side*/, const Outcome& /*outcome*/) { return false; }
};

}  // namespace algorace
