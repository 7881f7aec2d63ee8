#include <map>
#include <set>
#include <sstream>

#include "algorace/check/patterns.h"
#include "algorace/judge/batches.h"
#include "support.h"

namespace algorace {
namespace {

TEST(Random, IsSplitMix64) { EXPECT_EQ(Random(0)(), 0xE220A8397B1DCDAFU); }

TEST(Random, DrawsFromAnyRange) {
  static_assert(std::uniform_random_bit_generator<Random>);
  Random random(1);
  std::set<int> seen;
  for (int draw = 0; draw < 99; ++draw) seen.insert(random.Between(-2, 1));
  EXPECT_THAT(seen, ElementsAre(-2, -1, 0, 1));
  EXPECT_EQ(Random(0).Between(0, UINT64_MAX), Random(0)());
}

// Stored results name only a workload and a seed, so these must give the same input for good.
TEST(Workloads, ArePinned) {
  const std::map<std::string, uint64_t> pinned = {
      {"painting/random", 695482132},       {"painting/no-run", 3522075799},
      {"painting/endless-run", 3270220023}, {"painting/nested", 53284453},
      {"prizes/random", 3692176847},        {"prizes/tiny-prices", 1037024575},
      {"prizes/dear-prices", 645627739},    {"prizes/packed-prices", 3108557927},
      {"prizes/small-numbers", 1859564946}, {"digits/random", 4096122208},
      {"digits/mixed-lengths", 2182213280}, {"digits/all-nines", 3586760193}};
  for (const auto& [name, expected] : pinned) {
    const Problem& problem = BuiltIn(name.substr(0, name.find('/')));
    const size_t workload = FindWorkload(problem, name.substr(name.find('/') + 1));
    Random random(1);
    const uint64_t size = problem.judge_size;
    uint32_t hash = 2166136261;  // FNV-1a
    for (const char c : Text(problem, WorkloadBatch(problem, workload, size, 3, random).cases)) {
      hash = (hash ^ static_cast<uint8_t>(c)) * 16777619;
    }
    EXPECT_EQ(hash, expected) << name;
  }
}

TEST(Workloads, AreReadBackAlikeBySolveAndByTheContestant) {
  for (const Problem* problem : ContestProblems()) {
    std::vector<Batch> batches = JudgeBatches(
        JudgeOf(*problem), {JudgeOf(*problem).original.least_size, problem->judge_size}, 2);
    for (const Problem::FixedCases& fixed : problem->fixed)
      batches.push_back({fixed.name, fixed.make()});
    for (const Batch& batch : batches) {
      const std::string text = Text(*problem, batch.cases);
      const std::string expected = RightAnswers(*problem, batch.cases);
      ASSERT_TRUE(BuiltIn().Solve(problem->name, text) == expected) << batch.origin;
      std::istringstream in(text);
      std::ostringstream out;
      problem->judge->contestant(in, out);
      ASSERT_TRUE(out.str() == expected) << batch.origin;
    }
  }
}

}  // namespace
}  // namespace algorace
