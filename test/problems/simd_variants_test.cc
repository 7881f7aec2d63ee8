// The SIMD variants on inputs that cross their lanes and blocks, wherever those lie in memory.
#include <map>

#include "algorace/base/simd.h"
#include "algorace/problems/painting/painting.h"
#include "algorace/problems/prizes/prizes.h"
#include "support.h"

namespace algorace {
namespace {

// Copies at each place in a cache line where the allocator can put a vector: 0, 16, 32 and 48.
template <class T>
std::map<uintptr_t, std::vector<T>> AtEveryAlignment(const std::vector<T>& items) {
  std::map<uintptr_t, std::vector<T>> copies;
  std::vector<std::vector<T>> tried;
  while (copies.size() < 4 && tried.size() < 64) {
    std::vector<T>& copy = tried.emplace_back();
    copy.reserve(items.size() + 4 * (tried.size() - 1));
    copy.assign(items.begin(), items.end());
    copies.try_emplace(reinterpret_cast<uintptr_t>(copy.data()) % 64, std::move(copy));
  }
#ifndef ALGORACE_SANITIZED  // Its allocator aligns more.
  EXPECT_EQ(copies.size(), 4U);
#endif
  return copies;
}

class EveryTarget : public ::testing::TestWithParam<std::string> {
 protected:
  void SetUp() override { PinTarget(GetParam()); }
  void TearDown() override { PinTarget(SupportedTargets().front()); }

  Random random{4};
};

TEST_P(EveryTarget, PaintsRunsOfAnyLength) {
  for (const size_t edge : {640U, 1024U, 3840U, 7680U, 15360U, 16384U, 30720U, 61440U}) {
    for (const size_t size : {edge - 1, edge, edge + 1, edge + 63, edge + 64, edge + 300}) {
      painting::Street street;
      const size_t longest = size_t{1} << random.Between(0, 11);
      while (street.size() < size) {
        street.insert(street.end(), random.Between(size_t{1}, longest),
                      random.Between<uint8_t>(0, 9));
      }
      street.resize(size);
      for (const auto& [offset, copy] : AtEveryAlignment(street)) {
        for (const auto paint : {painting::BitParallel, painting::Lookahead, painting::Stripes}) {
          ASSERT_EQ(paint(copy), painting::Simulation(street)) << size << " at " << offset;
        }
      }
    }
  }
}

// The stripes agree after one word, after many, or never.
TEST_P(EveryTarget, PaintsARunThatEndsAnywhereInALaterStripe) {
  constexpr size_t kSize = 32768;
  for (size_t stop = kSize / 2 - 70; stop < kSize; stop += stop < kSize / 2 + 2100 ? 61 : 3001) {
    for (const size_t start : {size_t{0}, kSize / 2 - 71}) {
      const size_t bucket = random.Between(size_t{0}, painting::kBuckets - 1);
      painting::Street street(kSize);
      for (size_t i = 0; i < kSize; ++i) {
        do {
          street[i] = random.Between<uint8_t>(0, 9);
        } while (
            i > start && i < stop &&
            (street[i] == painting::StartMark(bucket) || street[i] == painting::StopMark(bucket)));
      }
      street[start] = painting::StartMark(bucket);
      ASSERT_EQ(painting::Stripes(street), painting::Simulation(street)) << start << ".." << stop;
    }
  }
}

TEST_P(EveryTarget, ExchangesAtPricesOfAnySizeAndSpacing) {
  const auto up_to_a_power = [&](int most) {
    return random.Between(1U, 1U << random.Between(0, most));
  };
  for (int trial = 0; trial < 200; ++trial) {
    prizes::Offer offer;
    for (uint32_t last = 0; uint32_t & price : offer.prices)
      price = last += up_to_a_power(trial % 29);
    // Just short of a price, or anywhere up to the limit.
    offer.points.resize(random.Between(size_t{505}, size_t{trial % 8 == 0 ? 1100U : 520U}));
    for (uint32_t& points : offer.points) {
      points = random() % 2 == 0 ? offer.prices[random() % 5] - random.Between(0U, offer.prices[0])
                                 : prizes::kMostPoints + 1 - up_to_a_power(31);
    }
    for (auto& [offset, copy] : AtEveryAlignment(offer.points)) {
      const prizes::Offer moved = {std::move(copy), offer.prices};
      for (const auto exchange : {prizes::Carry, prizes::Sparse}) {
        ASSERT_EQ(exchange(moved), prizes::Division(offer)) << trial << " at " << offset;
      }
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Simd, EveryTarget, ::testing::ValuesIn(SupportedTargets()),
                         [](const auto& test) { return test.param; });

}  // namespace
}  // namespace algorace
