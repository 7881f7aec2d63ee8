// The error rate of a race, over all its heats and pairs of entrants.
#include <iostream>

#include "algorace/rank/heats.h"
#include "algorace/rank/standings.h"
#include "model.h"

namespace algorace {
namespace {

class RankRates : public Simulation {
 protected:
  // The share of races, of three heats each, in which `holds` is true of some heat's standings.
  double Share(const std::vector<double>& times,
               const std::function<bool(const std::vector<Standing>&)>& holds) {
    constexpr int kRaces = 2000;
    double count = 0;
    for (int run = 0; run < kRaces; ++run) {
      RaceResult race = {"race", "kernel", "item", 0, "0"};
      for (size_t i = 0; i < times.size(); ++i) race.entrants.push_back({std::to_string(i)});
      race.heats.assign(3, {"random", 1, SampleTable(times.size())});
      const Sampler sampler = model.Of([&](size_t side, const Round&) { return times[side]; });
      TimeHeats(race, race.heats, std::vector(3, sampler), Silently);
      count += std::ranges::any_of(race.heats,
                                   [&](const Heat& heat) { return holds(Standings(race, heat)); });
    }
    return count / kRaces;
  }
};
INSTANTIATE_TEST_SUITE_P(Under, RankRates, kAllNoises, NameOfNoise);

size_t PlaceOf(size_t entrant, const std::vector<Standing>& standings) {
  return std::ranges::find(standings, entrant, &Standing::entrant)->place;
}

TEST_P(RankRates, TieTwins) {
  EXPECT_LE(Share({1, 1, 1, 1}, [](const auto& all) { return all.back().place > 1; }), 0.01);
}

TEST_P(RankRates, NeverPutTheSlightlySlowerAhead) {
  EXPECT_LE(Share({1, 1.002, 1.004},
                  [](const auto& all) {
                    return PlaceOf(1, all) < PlaceOf(0, all) || PlaceOf(2, all) < PlaceOf(1, all);
                  }),
            0.01);
}

// Rounds of a second each, which end as soon as the ranks are plain.
TEST_P(RankRates, HoldWhenAHeatSettlesEarly) {
  constexpr int kRaces = 2000;
  for (const double truth : {1.0, 1.2, 1.5, 3.0}) {
    double missed = 0;
    double rounds = 0;
    for (int run = 0; run < kRaces; ++run) {
      const RaceResult race = {
          .name = "", .kind = "", .item = "", .comparisons = 1, .settles_early = true};
      SampleTable table(2);
      for (; MoreRounds(race, table); ++rounds) {
        for (size_t side = 0; side < 2; ++side) {
          table[side].At(Metric::kTime).push_back((side == 0 ? 1 : truth) * model.Factor());
          table[side].At(Metric::kRoundSeconds).push_back(1);
        }
      }
      const Estimate speedup = Speedup(race, table[0], table[1]);
      missed += speedup.low > truth || speedup.high < truth;
    }
    std::cout << truth << ": missed " << missed / kRaces << " in " << rounds / kRaces
              << " rounds\n";
    EXPECT_LE(missed / kRaces, 0.015);  // The sign test's own 0.78%, and chance.
    EXPECT_TRUE(truth < 3 || rounds / kRaces < 3.1);
  }
}

TEST_P(RankRates, SeparateWhatIsFarApart) {
  EXPECT_LE(Share({1, 2}, [](const auto& all) { return PlaceOf(1, all) != 2; }), 0.01);
}

TEST_P(RankRates, AgreeWithTheSpeedUpsBesideThem) {
  EXPECT_EQ(Share({1, 0.98, 1.01, 1.03, 0.9},
                  [](const auto& all) {
                    const auto speedup = [](const Standing& each) { return each.speedup->value; };
                    const auto place = [](const Standing& each) { return each.place; };
                    return !std::ranges::is_sorted(all, std::greater(), speedup) ||
                           !std::ranges::is_sorted(all, {}, place);
                  }),
            0);
}

}  // namespace
}  // namespace algorace
