// Chooses between two variants by the prices. carry.cc costs the same whatever they are. sparse.cc
// takes a serial step for each "loud" arrival, whose purchases may depend on the balance. Of random
// arrivals, a share of about mug price / towel price is loud, and about mug price / bag price has
// to be spent again by division.
#include "algorace/problems/prizes/prizes.h"

namespace algorace::prizes {

Winnings Hybrid(const Offer& offer) {
  // Sparse is chosen if the towel and the bag cost more than these multiples of the largest
  // balance.
  constexpr uint64_t kTowelFactor = 2;
  constexpr uint64_t kBagFactor = 20;
  constexpr size_t kLeastArrivals = 6;

  const uint64_t most_balance = offer.prices[0] - 1;
  const bool few_are_loud =
      kTowelFactor * most_balance < offer.prices[1] && kBagFactor * most_balance < offer.prices[2];
  return few_are_loud && offer.points.size() >= kLeastArrivals ? Sparse(offer) : Carry(offer);
}

}  // namespace algorace::prizes
