// Why a variant gets no time, and the counterexample as it is shown and stored.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "algorace/race/activity.h"
#include "algorace/race/problem.h"

namespace algorace {

struct Failure {
  bool wrong() const { return against != kNobody; }

  size_t variant = kNobody;
  Origin origin{};
  std::string input{};

  // A wrong answer.
  size_t against = kNobody;  // A variant that gave `expected`.
  std::string expected{};
  std::string got{};
  detail::Mismatch mismatch{};
  bool shrunk = false;

  // Anything else.
  std::string cause{};  // Such as "crashed (Segmentation fault)".
  std::string errors{};

  std::string hint{};
};

// Fills in the input and both answers. Returns false, and leaves them, if those agree.
bool Confront(const Problem& problem, const Case& input, const detail::Answer& expected,
              const detail::Answer& got, Failure& failure);

// Makes the input again to show it. After a wrong answer, it first shrinks it, if the problem
// says how.
Failure Explain(const Problem& problem, Failure failure, uint64_t seed, Activity& activity);

// A headline, then lines from Exhibit.
std::string Describe(const Problem& problem, const Failure& failure, uint64_t seed);

}  // namespace algorace
