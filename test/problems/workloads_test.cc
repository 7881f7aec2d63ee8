#include <map>
#include <sstream>

#include "algorace/check/trials.h"
#include "algorace/core/random.h"
#include "algorace/judge/program.h"
#include "support.h"

namespace algorace {
namespace {

TEST(Random, IsSplitMix64) { EXPECT_EQ(Random(0).Next(), 0xE220A8397B1DCDAFU); }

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
    const size_t workload = problem.FindWorkload(name.substr(name.find('/') + 1));
    Random random(1);
    const uint64_t size = problem.info().sizes.judge.most;
    uint32_t hash = 2166136261;  // FNV-1a
    for (const char c :
         problem.Text(WorkloadTrial(problem, workload, size, 3, Limits::kAlgorace, random).cases)) {
      hash = (hash ^ static_cast<uint8_t>(c)) * 16777619;
    }
    EXPECT_EQ(hash, expected) << name;
  }
}

TEST(Workloads, AreReadBackAlikeBySolveAndByTheContestant) {
  for (const Problem* problem : CatalogAccess::Select(BuiltIn())) {
    for (const Trial& trial : ThoroughTrials(*problem, 2)) {
      if (trial.cases.size() == 1) continue;  // The largest sizes add only time.
      const std::string text = problem->Text(trial.cases);
      const std::string expected = RightAnswers(*problem, trial.cases);
      ASSERT_TRUE(BuiltIn().Solve(problem->info().name, text) == expected) << trial.origin;
      std::istringstream in(text);
      std::ostringstream out;
      problem->Contestant(in, out);
      ASSERT_TRUE(out.str() == expected) << trial.origin;
    }
  }
}

}  // namespace
}  // namespace algorace
