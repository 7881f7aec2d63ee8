// The error rate of a race, over all its heats and pairs of entrants.
#include <iostream>

#include "algorace/decide/leads.h"
#include "algorace/measure/contention.h"
#include "algorace/rank/heats.h"
#include "algorace/rank/roster.h"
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
      const SharedSubject subject =
          model.Of([&](size_t side, const Round&) { return times[side]; });
      TimeHeats(race, race.heats, std::vector(3, subject));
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

TEST_P(RankRates, TieManyTwinsInAFewRounds) {
  constexpr int kRaces = 400;
  double apart = 0;
  for (int run = 0; run < kRaces; ++run) {
    RaceResult race = {
        "race", "suite", "item", 0, "", std::vector<Entrant>(30), {{"", 0, SampleTable(30)}}};
    TimeHeats(race, race.heats, {model.Of([](size_t, const Round&) { return 1; })});
    ASSERT_LE(race.heats[0].table[0].Of(Metric::kTime).size(), LeastRounds(race) + 7);
    apart += Standings(race, race.heats[0]).back().place > 1;
  }
  EXPECT_LE(apart / kRaces, 0.01);
}

// Two cores, of which others use about one while the machine is busy.
class ModelLoad : public Load {
 public:
  ModelLoad(Model& model, const bool& busy) : model_(model), busy_(busy) {}

  double cores() const override { return 2; }
  double OtherCores() override { return (busy_ ? 1 : 0.1) * model_.LogNormal(0.3); }

 private:
  Model& model_;
  const bool& busy_;
};

// Two threads would be 10% faster than serial code on two cores. In a busy round they get one.
TEST_P(RankRates, NeverBlameThreadsForABusyMachine) {
  constexpr int kRaces = 200;
  for (const double busy_share : {0.0, 0.5, 0.9, 1.0}) {
    double serial_wins = 0;
    double too_busy = 0;
    for (int run = 0; run < kRaces; ++run) {
      const auto contention = std::make_shared<Contention>();
      bool busy = false;
      contention->load = std::make_unique<ModelLoad>(model, busy);
      const auto take = [&](const Round&) {
        busy = model.Chance(busy_share);
        const double cpu_time = 2 / 1.1 * model.Factor();
        Samples samples;
        samples[0].amounts = {{Metric::kTime, model.Factor()}};
        samples[1].amounts = {{Metric::kTime, cpu_time / (busy ? 1 : 2)},
                              {Metric::kParallelCpuTime, cpu_time}};
        return samples;
      };
      RaceResult race = {
          "race", "kernel", "item", 0, "a", {{"a"}, {"b"}}, {{"", 1, SampleTable(2)}}, 1};
      std::vector<Comparison> comparisons = {
          {"", &race.heats[0].table, std::make_shared<Uncontended>(SubjectFrom(take), contention),
           [&](const SampleTable& table) { return MoreRounds(race, table); }}};
      RunRounds(comparisons);
      serial_wins += PlaceOf(1, Standings(race, race.heats[0])) > 1;
      too_busy += DoubtAbout(race, race.heats[0]).kind == Doubt::kBusyMachine;
    }
    EXPECT_LE(serial_wins / kRaces, 0.01) << busy_share;
    EXPECT_TRUE(busy_share > 0.5 || too_busy / kRaces <= 0.01) << busy_share;
    EXPECT_TRUE(busy_share < 1 || too_busy / kRaces >= 0.99);
  }
}

TEST_P(RankRates, WarnOfASlowFirstRunNearTheThreshold) {
  const auto warned = [&](double factor) {
    constexpr int kRuns = 2000;
    double count = 0;
    for (int run = 0; run < kRuns; ++run) {
      Side side;
      side.At(Metric::kFirstTime) = {1e8 * factor * model.Factor()};
      for (int round = 0; round < 12; ++round)
        side.At(Metric::kTime).push_back(1e8 * model.Factor());
      count += HadSlowFirstRun(side);
    }
    return count / kRuns;
  };
  EXPECT_LE(warned(1.5), 0.01);
  EXPECT_GE(warned(2.5), 0.97);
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
