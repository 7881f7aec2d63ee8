// Follows the statement word for word, and buys one prize at a time.
#include "algorace/problems/prizes/prizes.h"

namespace algorace::prizes {

Winnings Loop(const Offer& offer) {
  std::array<uint64_t, kPrizes> counts{};
  uint32_t balance = 0;
  for (const uint32_t points : offer.points) {
    balance += points;
    for (size_t prize = kPrizes; prize-- > 0;) {
      while (balance >= offer.prices[prize]) {
        balance -= offer.prices[prize];
        ++counts[prize];
      }
    }
  }
  return {counts, balance};
}

}  // namespace algorace::prizes
