// The one scheduler. Subjects know how to take a sample, and rules know when there are enough. This
// knows neither: it takes short rounds in a balanced order, so that drift hits all sides alike.
//
//   SampleTable table(2);
//   const auto ten_rounds = [](const SampleTable& so_far) {
//     return so_far[0].Of(Metric::kTime).size() < 10 ? std::optional(Request{}) : std::nullopt;
//   };
//   std::vector<Comparison> comparisons = {{"sorts", &table, subject, ten_rounds}};
//   RunRounds(comparisons, ShowProgress);
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "algorace/base/progress.h"
#include "algorace/measure/subject.h"

namespace algorace {

// What a rule wants before it is asked again.
struct Request {
  Effort effort;
  size_t rounds = 1;
  size_t priority = 0;       // The lowest goes first.
  double seconds_ahead = 0;  // A guess at the rounds that are sure to be wanted, these included.
};

// The order of the sides in a round. This is a Williams design: over Period(count) rounds, everyone
// has every place, and follows everyone else, equally often. A period of many sides would take
// quadratic time, so those are shuffled instead, which is as fair on average.
std::vector<size_t> BalancedOrder(size_t count, size_t round);
size_t Period(size_t count);

// Fills one table.
struct Comparison {
  std::string name;
  SampleTable* table;
  SharedSubject subject;
  std::function<std::optional<Request>(const SampleTable&)> rule;
  // The heats of one race have the same number here, since they have the same sides. A side that
  // fails in one of them leaves them all.
  std::optional<size_t> race{};
  size_t rounds = 0;  // That have counted so far.
};

// Moves the sides' code, so that the rounds of a comparison do not all meet it in one place.
class Layouts {
 public:
  virtual ~Layouts() = default;

  // Gives all sides a new layout, or returns false if there will be no more. No round is running.
  virtual bool Next() = 0;

  // Whether there has been one so far.
  virtual bool varied() const = 0;
};

struct Allowance {
  size_t last_priority = SIZE_MAX;
  double deadline = INFINITY;
  // With several, each takes rounds whose sides run at once. Other rounds have the machine alone.
  std::vector<int> cores{};
  // With these, no two timed rounds of a comparison share a layout, since they would not be
  // independent. All comparisons take their turn on one layout before the next is made.
  Layouts* layouts = nullptr;
};

// Takes rounds until no rule wants any that is allowed. A round counts only if all its sides gave a
// sample, and a side that fails takes no further part. Throws Stopped at the deadline or on an
// interrupt, and the tables keep what they have.
void RunRounds(std::vector<Comparison>& comparisons, const Progress& progress,
               const Allowance& allowance = {});

double SecondsAhead(const Comparison& comparison);

}  // namespace algorace
