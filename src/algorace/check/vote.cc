#include "algorace/check/vote.h"

#include <algorithm>

namespace algorace {

void Vote::Cast(size_t voter, detail::Answer answer) {
  for (Camp& camp : camps_) {
    if (!differ_(camp.answer, answer)) return camp.members.push_back(voter);
  }
  camps_.push_back({std::move(answer), {voter}});
}

bool Vote::HasVoted(size_t voter) const {
  return std::ranges::any_of(
      camps_, [&](const Camp& camp) { return std::ranges::count(camp.members, voter) > 0; });
}

const Vote::Camp* Vote::Right() const {
  const auto weight = [&](const Camp& camp) {
    return std::ranges::count(camp.members, reference_) > 0 ? SIZE_MAX : camp.members.size();
  };
  const Camp& heaviest = *std::ranges::max_element(camps_, {}, weight);
  return std::ranges::count(camps_, weight(heaviest), weight) == 1 ? &heaviest : nullptr;
}

std::vector<Vote::Loser> Vote::Losers() const {
  std::vector<Loser> losers;
  const Camp* right = split() ? Right() : camps_.data();
  for (const Camp& camp : camps_) {
    if (&camp == right) continue;
    const Camp& other = right != nullptr ? *right : camps_[&camp == camps_.data() ? 1 : 0];
    std::string hint;
    if (right == nullptr) {
      hint = "The reference gave no answer and there is no majority, so all sides fail.";
    } else if (camps_.size() == 2 && camp.members.size() > right->members.size()) {
      hint = "Most of them give this answer. Is the expected one right?";
    }
    for (const size_t voter : camp.members)
      losers.push_back({voter, other.members[0], other.answer, camp.answer, hint});
  }
  return losers;
}

}  // namespace algorace
