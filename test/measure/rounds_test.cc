#include <atomic>
#include <condition_variable>
#include <mutex>
#include <set>
#include <thread>

#include "algorace/measure/rounds.h"
#include "support.h"

namespace algorace {
namespace {

// Two comparisons can share a core, and each waits until it has met the other. Two cannot.
TEST(RunRounds, UsesEveryCoreButLeavesTheMachineToRoundsThatNeedIt) {
  std::mutex mutex;
  std::condition_variable changed;
  std::set<int> cores;
  int running = 0;
  const auto take = [&](const Round& round) {
    std::unique_lock lock(mutex);
    ++running;
    const bool shares = round.sharing == Sharing::kAtOnce;
    if (shares) cores.insert(round.core);
    changed.notify_all();
    changed.wait_for(lock, std::chrono::milliseconds(shares ? 60'000 : 20),
                     [&] { return shares && cores.size() == 2; });
    EXPECT_TRUE(shares || running == 1);
    --running;
    return Samples{{0, {{}, {{Metric::kTime, 1}}}}};
  };
  std::vector<SampleTable> tables(4, SampleTable(1));
  std::vector<Comparison> comparisons;
  for (SampleTable& table : tables) {
    const Request request = {{.sharing = static_cast<Sharing>(comparisons.size() % 2)}};
    comparisons.push_back({"", &table, SubjectFrom(take), [=](const SampleTable& so_far) {
                             return so_far[0].Of(Metric::kTime).size() < 3 ? std::optional(request)
                                                                           : std::nullopt;
                           }});
  }
  RunRounds(comparisons, {.cores = {5, 7}});
  EXPECT_THAT(cores, ElementsAre(5, 7));
  for (const SampleTable& table : tables) EXPECT_EQ(table[0].Of(Metric::kTime).size(), 3U);
}

TEST(RunRounds, TakesASideThatFailsOutOfItsOwnRaceAlone) {
  std::vector<SampleTable> tables(3, SampleTable(2));
  std::vector<Comparison> comparisons;
  for (SampleTable& table : tables) {
    const auto take = [fails = comparisons.empty()](const Round& round) {
      Samples samples;
      for (const size_t side : round.order) samples[side].amounts[Metric::kTime] = 1;
      if (fails && samples.contains(1)) samples[1].failure = {Failure::kCrashed};
      return samples;
    };
    const auto once = [](const SampleTable& so_far) {
      return so_far[0].Of(Metric::kTime).empty() ? std::optional(Request{}) : std::nullopt;
    };
    comparisons.push_back({"", &table, SubjectFrom(take), once, comparisons.size() / 2});
  }
  RunRounds(comparisons);
  EXPECT_EQ(tables[0][1].failure.kind, Failure::kCrashed);
  EXPECT_EQ(tables[1][1].failure.kind, Failure::kSkipped);
  EXPECT_THAT(tables[1][1].Of(Metric::kTime), ::testing::IsEmpty());
  EXPECT_THAT(tables[2][1].Of(Metric::kTime), ElementsAre(1));
}

TEST(RunRounds, GivesEachRoundOfAComparisonItsOwnLayoutWhileThereAreAny) {
  struct FiveLayouts : Layouts {
    bool Next() override {
      EXPECT_EQ(running, 0);
      return ++current <= 5;
    }

    bool varied() const override { return current > 0; }

    std::atomic<int> running = 0;
    double current = 0;
  } layouts;
  const auto take = [&](const Round&) {
    ++layouts.running;
    std::this_thread::yield();
    const Sample sample = {{}, {{Metric::kTime, layouts.current}}};
    --layouts.running;
    return Samples{{0, sample}};
  };
  std::vector<SampleTable> tables(3, SampleTable(1));
  std::vector<Comparison> comparisons;
  for (SampleTable& table : tables) {
    const size_t rounds = 3 + 2 * comparisons.size();
    comparisons.push_back({"", &table, SubjectFrom(take), [=](const SampleTable& so_far) {
                             const size_t left = rounds - so_far[0].Of(Metric::kTime).size();
                             return left > 0 ? std::optional(Request{{}, left}) : std::nullopt;
                           }});
  }
  RunRounds(comparisons, {.cores = {0, 1}, .layouts = &layouts});
  EXPECT_THAT(tables[0][0].Of(Metric::kTime), ElementsAre(1, 2, 3));
  EXPECT_THAT(tables[2][0].Of(Metric::kTime), ElementsAre(1, 2, 3, 4, 5, 6, 6));
}

// Gives each comparison one round for each of its stages, on two cores. Returns the layouts that
// its full-length rounds had.
std::vector<std::vector<double>> LayoutsOfLongRounds(const std::vector<std::vector<Stage>>& plans) {
  CountedLayouts layouts;
  const auto take = [&](const Round&) {
    return Samples{{0, {{}, {{Metric::kTime, static_cast<double>(layouts.current)}}}}};
  };
  std::vector<SampleTable> tables(plans.size(), SampleTable(1));
  std::vector<Comparison> comparisons;
  for (const std::vector<Stage>& plan : plans) {
    const auto rule = [&, next = size_t{0}](const SampleTable&) mutable {
      return next < plan.size() ? std::optional(Request{{plan[next++]}}) : std::nullopt;
    };
    comparisons.push_back({"", &tables[comparisons.size()], SubjectFrom(take), rule});
  }
  RunRounds(comparisons, {.cores = {0, 1}, .layouts = &layouts});
  std::vector<std::vector<double>> found(tables.size());
  std::ranges::transform(tables, found.begin(), [](const SampleTable& table) {
    return table[0].Of(Metric::kTime, Stage::kFullLength);
  });
  return found;
}

TEST(RunRounds, StartsLongRoundsTogetherButKeepsNoneWaitingForLong) {
  constexpr Stage kShort = Stage::kShort;
  constexpr Stage kLong = Stage::kFullLength;
  using Found = std::vector<std::vector<double>>;
  EXPECT_EQ(LayoutsOfLongRounds({{kLong}, {kShort, kShort, kLong}}), (Found{{3}, {3}}));
  EXPECT_EQ(LayoutsOfLongRounds({{kLong}, {kLong}, {kLong}}), (Found{{1}, {1}, {2}}));
  EXPECT_EQ(LayoutsOfLongRounds({{kLong}, std::vector(100, kShort)}), (Found{{21}, {}}));
}

}  // namespace
}  // namespace algorace
