// The prices never change, so each division becomes a multiplication by a fixed-point reciprocal.
// With r = floor((2^64 - 1) / price), the top 64 bits of (balance + 1) * r are exactly
// floor(balance / price). Rounding r down loses no more than the added 1 gains, and it keeps the
// result below (balance + 1) / price. docs/prizes.md has the proof.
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
