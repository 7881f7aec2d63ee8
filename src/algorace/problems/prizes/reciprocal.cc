// The prices never change, so divide by each once and multiply from then on. With
// r = floor((2^64 - 1) / price), the top half of (balance + 1) * r is exactly balance / price:
// rounding r down costs less than the 1 adds, and the 1 alone never gets past the next multiple.
#include "absl/numeric/int128.h"
#include "algorace/problems/prizes/prizes.h"

namespace algorace::prizes {

Winnings Reciprocal(const Offer& offer) {
  std::array<uint64_t, kPrizes> reciprocals{};
  for (size_t prize = 0; prize < kPrizes; ++prize) {
    reciprocals[prize] = ~uint64_t{0} / offer.prices[prize];
  }
  std::array<uint64_t, kPrizes> counts{};
  uint64_t balance_plus_one = 1;
  for (const uint32_t points : offer.points) {
    balance_plus_one += points;
    for (size_t prize = kPrizes; prize-- > 0;) {
      const uint64_t bought =
          absl::Uint128High64(absl::uint128(balance_plus_one) * reciprocals[prize]);
      counts[prize] += bought;
      balance_plus_one -= bought * offer.prices[prize];
    }
  }
  return {counts, static_cast<uint32_t>(balance_plus_one - 1)};
}

}  // namespace algorace::prizes
