// The one scheduler. Samplers know how to run a subject, rules know when there is enough, and this
// knows neither: it takes short rounds in a balanced order, so that drift hits all sides alike.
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
#include "algorace/measure/samples.h"
#include "algorace/os/process.h"

namespace algorace {

struct Effort {
  Stage stage = Stage::kShort;
  double seconds = 0;    // The least length of a sample, if the subject can be asked for one.
  bool counted = false;  // Under Callgrind, instead of timed.
  Sharing sharing = Sharing::kAtOnce;
  // Rounds with the same number have the same offsets of heap and stack.
  // By default it is the round's position in its stage.
  std::optional<size_t> placement{};
};

struct Round : Effort {
  // Runs the sides' commands as this round says.
  std::map<size_t, Outcome> Run(const std::map<size_t, Command>& commands) const;

  // The samples by which a sampler says that it has no such stage.
  std::map<size_t, Sample> Without() const;

  std::vector<size_t> order{};  // The sides that take part.
  int core = -1;                // The one to run on, if any.
  double deadline = INFINITY;   // As by Now().
};

// Takes a round, and returns the samples by side. It may stop at a side that fails. Throws Error
// for a failure that is no side's. Samplers of different tables may be called at the same time.
using Sampler = std::function<std::map<size_t, Sample>(const Round&)>;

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
  Sampler sampler;
  std::function<std::optional<Request>(const SampleTable&)> rule;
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
