#include "algorace/race/vote.h"

#include <algorithm>
#include <utility>

namespace algorace {

void Vote::Cast(size_t variant, detail::Answer answer) {
  for (Camp& camp : camps_) {
    detail::Mismatch mismatch;
    const bool agrees = !problem_.differ(camp.answer, answer, problem_.tolerance, mismatch);
    if (agrees) return camp.members.push_back(variant);
  }
  camps_.push_back({std::move(answer), {variant}});
}

bool Vote::HasVoted(size_t variant) const {
  return std::ranges::any_of(
      camps_, [&](const Camp& camp) { return std::ranges::count(camp.members, variant) > 0; });
}

const Vote::Camp* Vote::Right() const {
  const auto weight = [](const Camp& camp) {
    return std::ranges::count(camp.members, kReference) > 0 ? SIZE_MAX : camp.members.size();
  };
  const Camp& heaviest = *std::ranges::max_element(camps_, {}, weight);
  return std::ranges::count(camps_, weight(heaviest), weight) == 1 ? &heaviest : nullptr;
}

std::vector<Failure> Vote::Losers(const Case& input, const Origin& origin) const {
  std::vector<Failure> losers;
  const Camp* right = Right();
  for (const Camp& camp : camps_) {
    if (&camp == right) continue;
    const Camp& other = right != nullptr ? *right : camps_[&camp == camps_.data() ? 1 : 0];
    Failure failure{.origin = origin, .against = other.members[0]};
    Confront(problem_, input, other.answer, camp.answer, failure);
    if (right == nullptr) {
      failure.hint = "The reference gave no answer and there is no majority, so all sides fail.";
    } else if (camps_.size() == 2 && camp.members.size() > right->members.size()) {
      failure.hint = "Most variants give this answer. Is the expected one right?";
    }
    for (const size_t variant : camp.members) losers.emplace_back(failure).variant = variant;
  }
  return losers;
}

}  // namespace algorace
