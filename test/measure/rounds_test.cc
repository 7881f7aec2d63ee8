#include <condition_variable>
#include <mutex>
#include <set>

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
  const Sampler sampler = [&](const Round& round) {
    std::unique_lock lock(mutex);
    ++running;
    const bool shares = round.sharing == Sharing::kAtOnce;
    if (shares) cores.insert(round.core);
    changed.notify_all();
    changed.wait_for(lock, std::chrono::milliseconds(shares ? 60'000 : 20),
                     [&] { return shares && cores.size() == 2; });
    EXPECT_TRUE(shares || running == 1);
    --running;
    return std::map<size_t, Sample>{{0, {{}, {{Metric::kTime, 1}}}}};
  };
  std::vector<SampleTable> tables(4, SampleTable(1));
  std::vector<Comparison> comparisons;
  for (SampleTable& table : tables) {
    const Request request = {{.sharing = static_cast<Sharing>(comparisons.size() % 2)}};
    comparisons.push_back({"", &table, sampler, [=](const SampleTable& so_far) {
                             return so_far[0].Of(Metric::kTime).size() < 3 ? std::optional(request)
                                                                           : std::nullopt;
                           }});
  }
  RunRounds(comparisons, [](double, std::string_view) {}, {.cores = {5, 7}});
  EXPECT_THAT(cores, ElementsAre(5, 7));
  for (const SampleTable& table : tables) EXPECT_EQ(table[0].Of(Metric::kTime).size(), 3U);
}

}  // namespace
}  // namespace algorace
