// The input on which a variant fails.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <set>

#include "algorace/base/failure.h"
#include "algorace/check/activity.h"
#include "algorace/check/problem.h"

namespace algorace {

struct Counterexample {
  size_t variant = kNobody;
  Origin origin{};
  Failure failure{};
  size_t against = kNobody;  // After a wrong answer, a variant that gave the expected one.
  bool shrunk = false;
};

// Puts the input and both answers in evidence. Returns false, and leaves that, if those agree.
bool Confront(const Problem& problem, const Case& input, const detail::Answer& expected,
              const detail::Answer& got, Failure& failure);

struct ExplainJob {
  Counterexample found;
  uint64_t seed = 1;
  size_t attempts = 5000;    // To shrink it. They are counted, so that shrinking repeats exactly.
  std::set<size_t> fatal{};  // Those that have brought down a worker, and are to be passed over.
};

// Makes the input again to show it, and shrinks it after a wrong answer. The index of the
// activity's origin counts the attempts at that. `so_far` gets each smaller one.
using SoFar = std::function<void(const Counterexample&)>;
Counterexample Explain(const Problem& problem, const ExplainJob& job, Activity& activity,
                       const SoFar& so_far = {});

// Its failure, with where that is and the flags that select it.
Failure Locate(const Problem& problem, const Counterexample& found, uint64_t seed);

}  // namespace algorace
