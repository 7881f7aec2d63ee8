// Decides which variants are wrong on one input, by comparing their answers. The reference is right
// if it voted, and otherwise the most common answer is.
//
//   Vote vote(kReference, differ);
//   for (const size_t voter : voters) vote.Cast(voter, problem.variants[voter].answer(input));
//   for (const Vote::Loser& loser : vote.Losers()) Report(loser);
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
    size_t against;  // A voter that gave `expected`.
    detail::Answer expected;
    detail::Answer got;
    std::string hint;
  };

  Vote(size_t reference, Differ differ) : reference_(reference), differ_(std::move(differ)) {}

  void Cast(size_t voter, detail::Answer answer);

  bool HasVoted(size_t voter) const;
  bool split() const { return camps_.size() > 1; }  // Whether any answers differ.

  // Whether the reference did not vote and no answer is the most common. All voters then lose.
  bool tied() const { return split() && Right() == nullptr; }
  // A voter that gave the right answer. There must be a vote, and no tie.
  size_t Winner() const { return Right()->members[0]; }
  std::vector<Loser> Losers() const;

 private:
  // Voters that agree. Only one of their answers is kept, since it may be large.
  struct Camp {
    detail::Answer answer;
    std::vector<size_t> members;
  };

  // The camp that wins, or null on a tie.
  const Camp* Right() const;

  size_t reference_;
  Differ differ_;
  std::vector<Camp> camps_;
};

}  // namespace algorace
