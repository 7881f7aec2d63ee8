// The scheduler that takes all measurements. A subject knows how to take a sample, and a stopping
// rule knows when there are enough. The scheduler runs the rounds that the rules ask for, with the
// sides in a balanced order, so that drift of the machine affects them alike.
//
//   SampleTable table(2);
//   const auto ten_rounds = [](const SampleTable& so_far) {
//     return so_far[0].Of(Metric::kTime).size() < 10 ? std::optional(Request{}) : std::nullopt;
//   };
//   std::vector<Comparison> comparisons = {{"sorts", &table, subject, ten_rounds}};
//   RunRounds(comparisons);
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "algorace/measure/subject.h"

namespace algorace {

// The rounds that a stopping rule wants before it is consulted again.
struct Request {
  Effort effort;
  size_t rounds = 1;
  size_t priority = 0;  // The lowest goes first.
  // An estimate of how long all the rounds take that the rule is sure to want, these included.
  double seconds_ahead = 0;
};

// The order of the sides in a round. This is a Williams design, or balanced Latin square: over
// Period(count) rounds, each side has every position, and follows each other side, equally often.
// With many sides a whole period would take quadratic time, so they are shuffled instead, which is
// as fair on average.
std::vector<size_t> BalancedOrder(size_t count, size_t round);
size_t Period(size_t count);

// A subject, the table that its samples go to, and the stopping rule. The rule returns nullopt once
// the table has enough samples.
struct Comparison {
  std::string name;
  SampleTable* table;
  SharedSubject subject;
  std::function<std::optional<Request>(const SampleTable&)> rule;
  // The heats of one race have the same number here, since they have the same sides. A side that
  // fails in one of them leaves them all.
  std::optional<size_t> race{};
  size_t rounds = 0;  // How many rounds have counted so far.
};

// Changes where the sides' code lies in memory, as by linking them again, so that a comparison does
// not depend on one layout.
class Layouts {
 public:
  virtual ~Layouts() = default;

  // Gives all sides a new layout, or returns false if there will be no more. It is never called
  // while a round is running.
  virtual bool Next() = 0;

  // Whether any new layout has been made so far.
  virtual bool varied() const = 0;
  // Goes back to the layout that the sides had at first, for good.
  virtual void Restore() {}
};

// The limits and resources of one call of RunRounds.
struct RoundLimits {
  size_t last_priority = SIZE_MAX;  // Requests with a higher number are not served.
  double deadline = INFINITY;       // On the clock of Now().
  // Given several cores, rounds with Sharing::kAtOnce run in parallel, one on each core. Any other
  // round has the machine to itself.
  std::vector<int> cores{};
  // If this is set, no two timed rounds of a comparison share a layout, since they would not be
  // independent. All comparisons take their turn on one layout before the next is made.
  Layouts* layouts = nullptr;
  double progress_share = 0.8;  // For BeginStage. Timing is mostly the longest stage that is left.
};

// Takes rounds until no rule asks for one within the allowance. A round counts only if all its
// sides gave a sample, and a side that fails takes no further part. Throws Stopped at the deadline
// or on an interrupt; the tables keep the samples taken so far.
void RunRounds(std::vector<Comparison>& comparisons, const RoundLimits& allowance = {});

// The rule's estimate of the time that this comparison still needs, or 0 if it is finished.
double SecondsAhead(const Comparison& comparison);

}  // namespace algorace
