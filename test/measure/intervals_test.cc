#include <map>
#include <numeric>

#include "algorace/measure/intervals.h"
#include "algorace/measure/paired.h"
#include "algorace/measure/rounds.h"
#include "support.h"

namespace algorace {
namespace {

TEST(Median, MatchesTheSignTestsTable) {
  std::vector<double> values(16);
  std::iota(values.begin(), values.end(), 1);
  EXPECT_EQ(MedianInterval(values).low, 3);
  EXPECT_EQ(MedianInterval(values).high, 14);
  values.resize(7);
  EXPECT_EQ(MedianInterval(values).value, 4);
  EXPECT_FALSE(MedianInterval(values).bounded());
}

TEST(UnpairedRatio, NeedsFiveAgainstFive) {
  const std::vector<double> five = {1, 2, 3, 4, 5};
  EXPECT_EQ(UnpairedRatioInterval(five, five).high, 5);
  EXPECT_FALSE(UnpairedRatioInterval(five, std::span(five).first(4)).bounded());
}

TEST(Intervals, MissTheTruthAtAboutTheirErrorRate) {
  Random random(1);
  const auto noise = [&] { return static_cast<double>(random.Between(1000, 2000)); };
  for (const size_t count : {12U, 40U}) {
    for (const bool paired : {true, false}) {
      int misses = 0;
      for (int trial = 0; trial < 1000; ++trial) {
        std::vector<double> top(count);
        std::vector<double> bottom(count);
        for (double& sample : top) sample = 3 * noise();
        for (double& sample : bottom) sample = 2 * noise();
        const Estimate estimate = paired ? PairedSamples{bottom, top}.Interval(0.05)
                                         : UnpairedRatioInterval(top, bottom, 0.05);
        if (estimate.low > 1.5 || estimate.high < 1.5) ++misses;
      }
      EXPECT_LE(misses, 65) << count;
      EXPECT_GE(misses, 20) << count;
    }
  }
}

TEST(BalancedOrder, GivesEveryoneEveryTurnAndEveryPredecessor) {
  for (size_t count = 2; count <= 5; ++count) {
    std::map<std::pair<size_t, size_t>, int> turns;
    std::map<std::pair<size_t, size_t>, int> neighbours;
    for (size_t round = 0; round < 2 * count; ++round) {
      const std::vector<size_t> order = BalancedOrder(count, round);
      for (size_t turn = 0; turn < count; ++turn) {
        ++turns[{turn, order[turn]}];
        if (turn > 0) ++neighbours[{order[turn - 1], order[turn]}];
      }
    }
    EXPECT_THAT(turns, ::testing::Each(::testing::Pair(::testing::_, 2)));
    EXPECT_THAT(neighbours, ::testing::Each(::testing::Pair(::testing::_, 2)));
  }
}

TEST(BalancedOrder, ShufflesManySidesInsteadOfTakingAsManyRounds) {
  constexpr size_t kSides = 500;
  EXPECT_EQ(Period(kSides), 1U);
  int first_ahead = 0;
  for (size_t round = 0; round < 400; ++round) {
    const std::vector<size_t> order = BalancedOrder(kSides, round);
    ASSERT_EQ(std::set(order.begin(), order.end()).size(), kSides);
    first_ahead += std::ranges::find(order, 0) < std::ranges::find(order, 1);
  }
  EXPECT_NEAR(first_ahead, 200, 30);
}

}  // namespace
}  // namespace algorace
