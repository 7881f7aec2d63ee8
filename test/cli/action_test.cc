// Runs the script of the GitHub Action on a checkout like the one that a job gets.
#include "repository.h"

namespace algorace {
namespace {

class Action : public Repository {
 protected:
  // Returns the job's summary. `event` sets variables, while still in the origin.
  std::string Job(int status, const std::string& reference, const std::string& event,
                  const std::string& then = "true") const {
    In(status,
       R"(export RUNNER_TEMP=$top GITHUB_OUTPUT=$top/output GITHUB_STEP_SUMMARY=$top/summary \
        GATE_BUILD="$build" GATE_SUITE=out/suite GATE_BASE= GATE_SHARD=1/1 GATE_FLAGS='--explain 0' \
        GATE_COMMAND= GATE_CONFIG= GATE_DIRECTORY=. GATE_PULL_HEAD= GATE_BEFORE= GATE_TARGET=main; )" +
           event +
           R"(
        cd .. && rm -rf job summary && mkdir -p algorace && ln -sfn ')" BIN_FOLDER
           R"(' algorace/bin &&
        git init -q job && cd job && git remote add origin file://$top/repo &&
        git fetch -q --no-tags --depth 1 origin )" +
           reference + " && git checkout -q FETCH_HEAD && " + then + " && " +
           ShellWord(TEST_FOLDER "/../.github/actions/gate/run") + " gate");
    return In(0, "cat ../summary 2>&1 || true");
  }

  static auto BaseIs(const std::string& subject) {
    return HasSubstr("\"" + subject + "\"\n\nHEAD");
  }
};

TEST_F(Action, GatesAPullRequestAgainstWhatItWasMergedInto) {
  In(0,
     R"(git checkout -qb topic && claim 'a=20 b=10' && commit Tip && git checkout -q main && commit Newer &&
           git checkout -qb merged && git merge -q --no-edit topic)");
  const std::string event = "GATE_PULL_HEAD=$(git rev-parse topic)";
  EXPECT_THAT(Job(1, "merged", event), AllOf(StartsWith("### FAIL: 1 slower"), BaseIs("Newer")));
  EXPECT_THAT(Job(1, "topic", event), BaseIs("First"));
  Job(2, "main", event);
}

TEST_F(Action, GatesAllOfAPushANewBranchAndAForcePush) {
  In(0,
     "commit Second && git checkout -qb topic && commit Third && claim 'a=20 b=10' && commit Tip");
  EXPECT_THAT(Job(1, "topic", "GATE_BEFORE=$(git rev-parse topic~2)"), BaseIs("Third"));
  EXPECT_THAT(Job(1, "topic", "GATE_BEFORE=" + std::string(40, '0')), BaseIs("Second"));
  EXPECT_THAT(Job(1, "topic", "GATE_BEFORE=" + std::string(40, '1')), BaseIs("Second"));
  In(0, "git checkout -qb old first && commit Replaced");
  EXPECT_THAT(Job(1, "topic", "GATE_TARGET=topic GATE_BEFORE=$(git rev-parse old)"),
              BaseIs("First"));
  EXPECT_THAT(Job(0, "topic", "GATE_TARGET=topic"), HasSubstr("only the last one is gated"));
  EXPECT_THAT(Job(1, "topic", "GATE_BASE=first"), BaseIs("First"));
  Job(2, "topic", "GATE_BASE=nowhere");
}

TEST_F(Action, ShardsAndTakesInputsAsData) {
  In(0, "claim 'a=10 b=20'");
  Job(0, "main", "GATE_SHARD=1/2");
  Job(1, "main", "GATE_SHARD=2/2");
  Job(0, "main", R"(GATE_FLAGS="--explain 0 --accept '^b|\$(touch x) *'")");
  EXPECT_THAT(Job(2, "main", "GATE_SUITE='$(touch x)'"), HasSubstr("could not run"));
  In(1, "test -e ../job/x");
}

TEST_F(Action, RefusesToGateLessThanThePush) {
  In(0, "git checkout -qb topic && claim 'a=20 b=10' && commit Tip");
  const std::string refused =
      "git fetch -q --unshallow origin topic && git remote set-url origin /nowhere";
  for (const char* before : {"0", "1"}) {
    EXPECT_THAT(Job(2, "topic", "GATE_BEFORE=" + std::string(40, *before), refused),
                HasSubstr("cannot fetch"));
  }
  EXPECT_THAT(Job(2, "topic", "GATE_TARGET=topic GATE_BEFORE=" + std::string(40, '1')),
              HasSubstr("cannot fetch"));
  EXPECT_THAT(Job(1, "topic", "", "git remote rename origin upstream"), BaseIs("First"));
  EXPECT_THAT(Job(2, "topic", "export GIT_CEILING_DIRECTORIES=$top", "rm -rf .git"),
              HasSubstr("has no .git"));
}

TEST_F(Action, PassesTheChangeThatAddsTheSuiteButNotABrokenBase) {
  In(0,
     "git rm -q suite build.sh && echo 'A suite is planned.' >README.md && commit Bare && git "
     "checkout -q first . && commit Adds");
  EXPECT_THAT(Job(0, "main", ""),
              HasSubstr("### PASS: 2 new (threshold 3%); there is nothing to compare with yet"));
  EXPECT_THAT(Job(0, "main", "GATE_SUITE= GATE_COMMAND=out/suite"),
              HasSubstr("nothing to compare with yet"));
  In(0, "echo true >build.sh && commit Unbuilt && git checkout -q first . && commit Builds");
  EXPECT_THAT(Job(0, "main", ""), HasSubstr("nothing to compare with yet"));
  In(0, "echo false >build.sh && commit Broken && git checkout -q first . && commit Mended");
  Job(2, "main", "");
}

TEST_F(Action, TakesSuitesCommandsAConfigAndAFolderAndKeepsTheBuildsThatItUsed) {
  In(0,
     R"(mkdir sub && git mv suite times build.sh sub && echo 'cp suite out/other' >>sub/build.sh &&
           printf '[gate]\nthreshold = 1000\n' >sub/gate.toml && commit Moved && cd sub && claim 'a=20 b=10')");
  const std::string inputs =
      R"(GATE_DIRECTORY=sub GATE_CONFIG=gate.toml GATE_COMMAND='cat times' GATE_SUITE='out/suite
    out/other
    ')";
  EXPECT_THAT(Job(0, "main", inputs), HasSubstr("### PASS: 5 "));
  In(0, "commit Next");
  Job(0, "main", inputs);
  EXPECT_EQ(In(0, "builds; ls ../algorace-builds/algorace/builds/*.whole | wc -l"), "3\n2\n");
}

TEST_F(Action, SaysThatUbuntu22IsTooOld) {
  Write("release", "UBUNTU_CODENAME=jammy\n");
  EXPECT_THAT(In(2,
                 "CONDA_PREFIX= RUNNER_TEMP=$top GITHUB_STEP_SUMMARY=$top/summary "
                 "OS_RELEASE=$top/release " +
                     ShellWord(TEST_FOLDER "/../.github/actions/gate/run") + " prepare"),
              HasSubstr("ubuntu-24.04"));
}

}  // namespace
}  // namespace algorace
