// Describes an input on which a variant fails, shrinks it, and says how to reproduce the failure.
//
//   const Counterexample small = Explain(problem, {.found = found, .seed = seed}, activity);
//   Print(Describe(Locate(problem, small, seed), invocation));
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
  size_t variant = kNoIndex;
  Origin origin{};
  Failure failure{};
  size_t against = kNoIndex;  // After a wrong answer, a variant that gave the expected one.
  bool shrunk = false;
};

// If the answers differ, writes the input and both answers into `failure.evidence` and returns
// true. Otherwise it leaves `failure` unchanged.
bool DescribeMismatch(const Problem& problem, const Case& input, const detail::Answer& expected,
                      const detail::Answer& got, Failure& failure);

struct ExplainJob {
  Counterexample found;
  uint64_t seed = 1;
  // The most attempts at shrinking. The limit is a count, so that shrinking is reproducible.
  size_t attempts = 5000;
  // The numbers of the attempts that have crashed or hung a worker. They are skipped.
  std::set<size_t> fatal{};
};

// Is called with each smaller counterexample that shrinking finds.
using OnSmaller = std::function<void(const Counterexample&)>;

// Recreates the input to show it, and shrinks it if the failure is a wrong answer. Meanwhile
// `activity.origin.index` holds the number of the current attempt at shrinking.
Counterexample Explain(const Problem& problem, const ExplainJob& job, Activity& activity,
                       const OnSmaller& so_far = {});

// Returns the failure, with where it happened and the command-line flags that reproduce it.
Failure Locate(const Problem& problem, const Counterexample& found, uint64_t seed);

}  // namespace algorace
