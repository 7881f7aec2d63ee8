// The input on which a variant fails.
#pragma once

#include <cstddef>
#include <cstdint>

#include "algorace/base/failure.h"
#include "algorace/race/activity.h"
#include "algorace/race/problem.h"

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

// Makes the input again to show it. After a wrong answer, it first shrinks it, if the problem
// says how.
Counterexample Explain(const Problem& problem, Counterexample found, uint64_t seed,
                       Activity& activity);

// Its failure, with where that is and the flags that select it.
Failure Locate(const Problem& problem, const Counterexample& found, uint64_t seed);

}  // namespace algorace
