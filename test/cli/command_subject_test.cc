// What one round of real commands measures. The verdicts on such samples are tested without
// processes, in ../decide and ../simulation.
#include "algorace/subjects/command/subject.h"
#include "shell.h"

namespace algorace {
namespace {

class CommandRound : public Shell {
 protected:
  Sample Taken(const std::string& command, Stage stage = Stage::kShort) const {
    const Round round = {{.stage = stage, .sharing = Sharing::kAnyCore}, {0}};
    return CommandSubject({{command, folder.path()}}, {})->Take(round).at(0);
  }

  double Instructions(const std::string& command) const {
    const Round round = {{.counted = true, .sharing = Sharing::kAnyCore}, {0}};
    return CommandSubject({{command, folder.path()}}, {})
        ->Take(round)
        .at(0)
        .amounts.at(Metric::kInstructions);
  }
};

// The last step sleeps, so the time shows that bash has reached it and waited for it.
TEST_F(CommandRound, MeansWhatItMeansInBash) {
  Write("job", "sleep 0.1");
  for (const std::string command :
       {"sh job &>/dev/null", "yes | head -1 && sh job", "(sh -c yes | head -1) && sh job",
        "false | cat || sh job", "{ grep x || [ $? = 1 ]; } | cat && sh job", "false; sh job"}) {
    Sample sample = Taken(command);
    EXPECT_FALSE(sample.failure) << command;
    EXPECT_GE(sample.amounts[Metric::kTime], 1e8) << command;
  }
}

TEST_F(CommandRound, CountsTheWorkBeforeASpawnOnce) {
  if (!CanCount()) GTEST_SKIP() << "needs Valgrind";
  for (const std::string way : {"system", "popen", "posix_spawn", "fork"}) {
    const std::string spawner = BIN_FOLDER "/spawner " + way;
    EXPECT_NEAR(Instructions(spawner + " before") / Instructions(spawner + " after"), 1, 0.01)
        << way;
  }
}

TEST_F(CommandRound, CountsThroughAPipeline) {
  if (!CanCount()) GTEST_SKIP() << "needs Valgrind";
  EXPECT_GT(Instructions("seq 300000 | cat"), 3 * Instructions("seq 10 | cat"));
}

TEST_F(CommandRound, AddsUpTheMemoryOfProcessesThatRunTogether) {
  const auto peak = [&](const char* between) {
    const std::string hold = "spawner hold 64";
    return Taken(hold + between + hold + between + hold + between + hold, Stage::kPeakMemory)
        .amounts[Metric::kPeakBytes];
  };
  EXPECT_GT(peak(" | "), 3 * peak("; "));
}

}  // namespace
}  // namespace algorace
