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
