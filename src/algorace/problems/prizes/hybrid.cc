// sparse.cc pays for each loud arrival, and carry.cc costs the same whatever the prices are. Of
// random arrivals, about mug / towel are loud, and about mug / bag have to be done over.
#include "algorace/problems/prizes/prizes.h"

namespace algorace::prizes {

Winnings Hybrid(const Offer& offer) {
  const uint64_t most_balance = offer.prices[0] - 1;
  const bool few_are_loud =
      2 * most_balance < offer.prices[1] && 20 * most_balance < offer.prices[2];
  return few_are_loud && offer.points.size() >= 6 ? Sparse(offer) : Carry(offer);
}

}  // namespace algorace::prizes
