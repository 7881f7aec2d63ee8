#include <bit>

#include "algorace/judge/simpler.h"
#include "algorace/problems/prizes/definition.h"

namespace algorace::prizes {

// Every choice of five small prices, with every short list of small arrivals.
std::vector<Offer> SmallCases(Limits limits) {
  constexpr unsigned kHighestPrice = 8;
  constexpr size_t kMostArrivals = 3;
  constexpr uint32_t kLargestArrival = 9;
  std::vector<Offer> offers;
  for (unsigned chosen = 0; chosen < 1U << kHighestPrice; ++chosen) {
    if (std::popcount(chosen) != kPrizes) continue;
    unsigned rest = chosen;
    for (uint32_t& price : offers.emplace_back().prices) {
      price = static_cast<uint32_t>(std::countr_zero(rest) + 1);
      rest &= rest - 1;
    }
  }
  for (size_t i = 0; offers[i].points.size() < kMostArrivals; ++i) {
    for (auto points = static_cast<uint32_t>(kPoints[limits].least); points <= kLargestArrival;
         ++points) {
      offers.emplace_back(Offer(offers[i])).points.push_back(points);
    }
  }
  std::erase_if(offers,
                [&](const Offer& offer) { return offer.points.size() < kArrivals[limits].least; });
  return offers;
}

std::vector<Offer> EdgeCases(Limits limits) {
  const auto most = static_cast<uint32_t>(kPoints[limits].most);
  const auto repeated = [](uint32_t points) { return std::vector(kArrivals.judge.most, points); };
  std::vector<Offer> offers = {
      {{3, 10, 4}, {2, 4, 10, 15, 20}},
      {{10, 4, 39, 2}, {3, 5, 10, 11, 12}},
      {repeated(most - 4), {1, most - 3, most - 2, most - 1, most}},         // The most purchases.
      {repeated(most), {1, 2, 3, 4, 5}},                                     // The most cars.
      {repeated(most - 5), {most - 4, most - 3, most - 2, most - 1, most}},  // The largest sums.
      {{most - 5, most}, {most - 4, most - 3, most - 2, most - 1, most}},
  };
  // These pay each price exactly, or miss it by one: in one arrival, with the help of a balance,
  // and many times over.
  for (uint32_t power = 4; power < most / 2; power *= 2) {
    for (const uint32_t mug : {power - 1, power}) {
      const std::array<uint32_t, kPrizes> prices = {mug, mug + 1, mug + 2, 2 * mug, 2 * mug + 1};
      for (const uint32_t price : prices) {
        const uint32_t multiple = most / price * price;
        offers.push_back(
            {{price, price - 1, 1, mug - 1, price - mug + 1, multiple - 1, 1, multiple}, prices});
      }
    }
  }
  return offers;
}

std::vector<Offer> Smaller(const Offer& offer, Limits limits) {
  // Every candidate is a copy, so values are lowered only once the list of arrivals is short.
  constexpr size_t kMostArrivalsToLowerPrices = 4096;
  constexpr size_t kMostArrivalsToLowerPoints = 128;
  std::vector<Offer> offers;
  for (const auto& points : ShorterLists(offer.points, kArrivals[limits].least)) {
    offers.push_back({points, offer.prices});
  }
  for (size_t prize = 0; offer.points.size() <= kMostArrivalsToLowerPrices && prize < kPrizes;
       ++prize) {
    const uint64_t least = prize == 0 ? kPrices[limits].least : offer.prices[prize - 1] + 1;
    for (const uint64_t price : LowerValues(offer.prices[prize], least)) {
      offers.emplace_back(offer).prices[prize] = static_cast<uint32_t>(price);
    }
  }
  for (size_t i = 0; offer.points.size() <= kMostArrivalsToLowerPoints && i < offer.points.size();
       ++i) {
    for (const uint64_t points : LowerValues(offer.points[i], kPoints[limits].least)) {
      offers.emplace_back(offer).points[i] = static_cast<uint32_t>(points);
    }
  }
  return offers;
}

}  // namespace algorace::prizes
