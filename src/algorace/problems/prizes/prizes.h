// prizes: greedy exchange of points (Codeforces 208D).
//
// Amounts of points, called arrivals, come in order. After each one, the most expensive affordable
// of five prizes is bought again and again until none is affordable. What is left, the balance,
// carries over.
//
//   const Offer offer = {.points = {3, 10, 4}, .prices = {2, 4, 10, 15, 20}};
//   Carry(offer);  // {.counts = {1, 1, 1, 0, 0}, .balance = 1}
//
// All variants give the same answer. All require that prices are positive and strictly increasing,
// and that no price or point value exceeds kMostPoints.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "algorace/algorace.h"

namespace algorace::prizes {

inline constexpr size_t kPrizes = 5;
inline constexpr uint32_t kMostPoints = 0x7FFF'FFFF;  // So that a sum of two fits in 32 bits.

struct Offer {
  std::vector<uint32_t> points;
  std::array<uint32_t, kPrizes> prices;  // Mug, towel, bag, bicycle, car.
};

struct Winnings {
  bool operator==(const Winnings&) const = default;

  std::array<uint64_t, kPrizes> counts{};
  uint32_t balance = 0;
};

using Variant = algorace::Variant<Offer, Winnings>;

Winnings Loop(const Offer& offer);  // Takes a step per prize bought.
Winnings Division(const Offer& offer);
Winnings Reciprocal(const Offer& offer);
Winnings Carry(const Offer& offer);
Winnings Sparse(const Offer& offer);
Winnings Hybrid(const Offer& offer);  // Calls Carry or Sparse, whichever suits the prices.

}  // namespace algorace::prizes
