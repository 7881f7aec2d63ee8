// Decides who is wrong on one input.
#pragma once

#include <cstddef>
#include <vector>

#include "algorace/race/failure.h"
#include "algorace/race/problem.h"

namespace algorace {

class Vote {
 public:
  explicit Vote(const Problem& problem) : problem_(problem) {}

  void Cast(size_t variant, detail::Answer answer);

  bool HasVoted(size_t variant) const;
  bool split() const { return camps_.size() > 1; }

  // The reference is right if it voted, and otherwise the largest camp is. If there is no largest,
  // the vote is tied and all sides fail.
  bool tied() const { return split() && Right() == nullptr; }
  size_t Winner() const { return Right()->members[0]; }
  std::vector<Failure> Losers(const Case& input, const Origin& origin) const;

 private:
  // Variants that agree. Only one of their answers is kept, since it may be large.
  struct Camp {
    detail::Answer answer;
    std::vector<size_t> members;
  };

  const Camp* Right() const;

  const Problem& problem_;
  std::vector<Camp> camps_;
};

}  // namespace algorace
