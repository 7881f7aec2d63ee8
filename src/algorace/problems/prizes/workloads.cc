#include <array>

#include "algorace/problems/prizes/definition.h"

namespace algorace::prizes {
namespace {

// Each price exceeds the one before, or `floor`, by a uniform 1..gaps[prize].
Offer Make(uint64_t size, uint64_t most_points, uint32_t floor,
           const std::array<uint32_t, kPrizes>& gaps, Random& random) {
  Offer offer{std::vector<uint32_t>(size), {}};
  for (uint32_t& points : offer.points)
    points = static_cast<uint32_t>(random.Between(1, most_points));
  for (size_t prize = 0; prize < kPrizes; ++prize) {
    offer.prices[prize] = floor += random.Between<uint32_t>(1, gaps[prize]);
  }
  return offer;
}

Offer Uniform(uint64_t size, Random& random) {
  return Make(size, 1'000'000'000, 0, {10, 200, 4000, 80'000, 1'600'000}, random);
}

Offer TinyPrices(Limits limits, uint64_t size, Random& random) {
  return Make(size, kPoints[limits].most, 0, {2, 2, 2, 2, 2}, random);
}

Offer HighPrices(uint64_t size, Random& random) {
  constexpr uint32_t kGap = 100'000'000;
  return Make(size, kGap / 10, kGap, {kGap, kGap, kGap, kGap, kGap}, random);
}

Offer PackedPrices(Limits limits, uint64_t size, Random& random) {
  const uint64_t most = kPrices[limits].most;
  return Make(size, most, static_cast<uint32_t>(random.Between(most / 8, most - kPrizes)),
              {1, 1, 1, 1, 1}, random);
}

Offer SmallNumbers(uint64_t size, Random& random) {
  return Make(size, 50, 0, {10, 10, 10, 10, 10}, random);
}

}  // namespace

Race<Offer> WithWorkloads(Limits limits) {
  return Race("prizes", Uniform, "points up to 10^9, each price about twenty times the last")
      .Workload("tiny-prices", std::bind_front(TinyPrices, limits),
                "prices up to 10, so there are billions of prizes")
      .Workload("dear-prices", HighPrices, "prices above every point value, so purchases are rare")
      .Workload("packed-prices", std::bind_front(PackedPrices, limits),
                "five consecutive large prices, so large balances carry over")
      .Workload("small-numbers", SmallNumbers,
                "points and prices up to 50, so exact payments are common")
      .Sizes({1, 8, 50, 1000, 65536})
      .SizeLimits(kArrivals[limits].least, kArrivals[limits].most);
}

}  // namespace algorace::prizes
