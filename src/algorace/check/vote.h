// Decides who is wrong on one input.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "algorace/detail/problem.h"

namespace algorace {

class Vote {
 public:
  using Differ = std::function<bool(const detail::Answer& expected, const detail::Answer& got)>;

  struct Loser {
    size_t voter;
    size_t against;  // Who gave `expected`.
    detail::Answer expected;
    detail::Answer got;
    std::string hint;
  };

  Vote(size_t reference, Differ differ) : reference_(reference), differ_(std::move(differ)) {}

  void Cast(size_t voter, detail::Answer answer);

  bool HasVoted(size_t voter) const;
  bool split() const { return camps_.size() > 1; }

  // The reference is right if it voted, and otherwise the largest camp is. If there is no largest,
  // the vote is tied and all sides fail.
  bool tied() const { return split() && Right() == nullptr; }
  size_t Winner() const { return Right()->members[0]; }
  std::vector<Loser> Losers() const;

 private:
  // Voters that agree. Only one of their answers is kept, since it may be large.
  struct Camp {
    detail::Answer answer;
    std::vector<size_t> members;
  };

  const Camp* Right() const;

  size_t reference_;
  Differ differ_;
  std::vector<Camp> camps_;
};

}  // namespace algorace
