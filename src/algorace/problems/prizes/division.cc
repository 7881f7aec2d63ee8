// Buying one prize until it is out of reach is a division: the quotient is bought, and the
// remainder goes on to the next cheaper prize.
#include "algorace/problems/prizes/prizes.h"

namespace algorace::prizes {

Winnings Division(const Offer& offer) {
  std::array<uint64_t, kPrizes> counts{};
  uint32_t balance = 0;
  for (const uint32_t points : offer.points) {
    balance += points;
    for (size_t prize = kPrizes; prize-- > 0;) {
      counts[prize] += balance / offer.prices[prize];
      balance %= offer.prices[prize];
    }
  }
  return {counts, balance};
}

}  // namespace algorace::prizes
