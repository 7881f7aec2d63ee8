// The one interface through which anything is measured: a function of a race, a benchmark of a
// suite, or a command. A subject has several sides, such as the variants of one heat or BASE and
// HEAD, and knows how to take one sample of each. It decides nothing.
//
//   class Sleepers : public Subject {
//     Samples Take(const Round& round) override {
//       Samples samples;
//       for (const size_t side : round.order) samples[side].amounts[Metric::kTime] = Sleep(side);
//       return samples;
//     }
//   };
#pragma once

#include <cmath>
#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "algorace/measure/samples.h"
#include "algorace/os/process.h"

namespace algorace {

// What kind of round to take.
struct Effort {
  Stage stage = Stage::kShort;
  double seconds = 0;    // The least length of a sample, if the subject can be asked for one.
  bool counted = false;  // Under Callgrind, instead of timed.
  Sharing sharing = Sharing::kAtOnce;
  // Rounds with the same number have the same offsets of heap and stack.
  // By default it is the round's position in its stage.
  std::optional<size_t> placement{};
};

// One round, as the scheduler hands it to a subject.
struct Round : Effort {
  // Runs the sides' commands in this round's order, on its core and with its sharing.
  std::map<size_t, Outcome> Run(const std::map<size_t, Command>& commands) const;

  std::vector<size_t> order{};  // The sides that take part, in the order in which they run.
  int core = -1;                // The core to run on, or -1 for any.
  double deadline = INFINITY;   // On the clock of Now().
  bool may_interleave = true;   // Whether short runs on one core may be made to switch more often.
};

using Samples = std::map<size_t, Sample>;  // By side.

class Subject {
 public:
  virtual ~Subject() = default;

  // Takes one round. The round does not count unless every side gives a sample without a failure,
  // so this may stop at a side that fails. Throws Error for a failure that is no side's fault.
  // Different subjects may be called at the same time.
  virtual Samples Take(const Round& round) = 0;

  // Whether it can take rounds of this stage. Only a benchmark has a suite to run with, and it may
  // find out in such a round that it cannot.
  virtual bool Supports(Stage stage) const { return stage != Stage::kWholeSuite; }
};

using SharedSubject = std::shared_ptr<Subject>;

// The base of a subject that adds something to another one, such as retries.
class WrappedSubject : public Subject {
 public:
  explicit WrappedSubject(SharedSubject inner) : inner_(std::move(inner)) {}

  bool Supports(Stage stage) const override { return inner_->Supports(stage); }

 protected:
  Subject& inner() const { return *inner_; }

 private:
  SharedSubject inner_;
};

}  // namespace algorace
