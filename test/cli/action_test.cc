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
        GATE_COMMAND= GATE_CONFIG= GATE_DIRECTORY=. GATE_PULL_HEAD= GATE_BEFORE= GATE_TARGET=main \
        GATE_QUEUE_PARENT= GITHUB_SERVER_URL=file://$top GITHUB_REPOSITORY=repo; )" +
           event +
           R"(
        cd .. && rm -rf job summary && mkdir -p algorace && ln -sfn ')" BIN_FOLDER
           R"(' algorace/bin &&
        git init -q job && cd job && git remote add origin file://$top/repo &&
        git fetch -q --no-tags --depth 1 origin )" +
           reference + " && git checkout -q FETCH_HEAD && " + then + " && " +
           ShellWord(TEST_FOLDER "/../.github/actions/gate/run") +
           " gate >$top/log; status=$?; cat $top/log; exit $status");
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

TEST_F(Action, GatesAQueueEntryAgainstTheTargetBranchAndNotTheEntryBeforeIt) {
  In(0, R"(git checkout -qb release && commit Target && git checkout -qb queue &&
           claim 'a=20 b=10' Red && commit Harmless)");
  const std::string event =
      "GATE_TARGET=refs/heads/release GATE_QUEUE_PARENT=$(git rev-parse queue^)";
  EXPECT_THAT(Job(1, "queue", event), AllOf(StartsWith("### FAIL: 1 slower"), BaseIs("Target")));
  In(0, "git branch -f release queue");
  EXPECT_THAT(Job(0, "queue", event), BaseIs("Red"));
  In(0, "git checkout -q --orphan unrelated && commit Unrelated && git branch -f release");
  EXPECT_THAT(Job(2, "queue", event), HasSubstr("shares no commit with refs/heads/release"));
}

TEST_F(Action, TakesTheTargetBranchFromTheEventsRepositoryAndNotFromAStaleFork) {
  // The pull request undoes a speed-up that the fork's main has never had.
  In(0, R"(claim 'a=5 b=10' Faster && git clone -q --bare . ../upstream &&
           git checkout -qb topic && claim 'a=10 b=10' && git branch -f main first)");
  const std::string event = "GITHUB_REPOSITORY=upstream GATE_PULL_HEAD=$(git rev-parse topic)";
  const std::string all_branches = "git fetch -q --unshallow origin";
  EXPECT_THAT(Job(1, "topic", event), BaseIs("Faster"));
  EXPECT_THAT(Job(1, "topic", event, all_branches), BaseIs("Faster"));
  EXPECT_THAT(Job(1, "topic", event + " GATE_BASE=main"), BaseIs("Faster"));
  EXPECT_THAT(Job(2, "topic", event + " GITHUB_REPOSITORY=nowhere", all_branches),
              HasSubstr("cannot fetch refs/heads/main"));
}

TEST_F(Action, UsesARemoteTrackingBranchOnlyWhenItCannotFetch) {
  In(0, "commit Second && git checkout -qb topic && claim 'a=20 b=10'");
  const std::string event = "GATE_PULL_HEAD=$(git rev-parse topic)";
  const std::string stale =
      "git fetch -q --unshallow origin && git update-ref refs/remotes/origin/main origin/main^";
  EXPECT_THAT(Job(1, "topic", event, stale), BaseIs("Second"));
  EXPECT_THAT(Job(1, "topic", event + " GITHUB_REPOSITORY=gone",
                  stale + " && git remote set-url origin file://$top/Gone.git"),
              BaseIs("First"));
}

TEST_F(Action, KeepsTheStopTokenOutOfItsOutputs) {
  In(0, "commit Second");
  Job(0, "main", "");
  const std::string token = In(0, "sed -n 's/^::stop-commands:://p' ../log | tr -d '\\n'");
  ASSERT_EQ(token.size(), 32U);
  EXPECT_THAT(In(0, "cat ../log"), HasSubstr("\n::" + token + "::\n"));
  EXPECT_THAT(In(0, "cat ../output ../summary"), Not(HasSubstr(token)));
  In(0, ". ../output && test -f \"$verdict/verdict.json\"");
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
      "git fetch -q --unshallow origin topic && git remote set-url origin /nowhere && "
      "GITHUB_REPOSITORY=nowhere";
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
  EXPECT_THAT(Job(0, "main", "GATE_SUITE= GATE_COMMAND=out/suite; export GATE_READ=none"),
              HasSubstr("nothing to compare with yet"));
  In(0, "echo true >build.sh && commit Unbuilt && git checkout -q first . && commit Builds");
  Job(2, "main", "");
  In(0, "echo false >build.sh && commit Broken && git checkout -q first . && commit Mended");
  Job(2, "main", "");
}

TEST_F(Action, TakesSuitesCommandsAConfigAndAFolder) {
  In(0,
     R"(mkdir sub && git mv suite times build.sh sub && echo 'cp suite out/other' >>sub/build.sh &&
           printf '[gate]\nthreshold = 1000\n' >sub/gate.toml && commit Moved && cd sub && claim 'a=20 b=10')");
  const std::string inputs =
      R"(GATE_DIRECTORY=sub GATE_CONFIG=gate.toml GATE_COMMAND='cat times' GATE_SUITE='out/suite
    out/other
    ')";
  EXPECT_THAT(Job(0, "main", inputs), HasSubstr("### PASS: 5 "));
}

TEST_F(Action, ReadsTheNumbersThatACommandPrints) {
  In(0, "claim 'a=20 b=10'");
  const std::string inputs = "GATE_SUITE= GATE_COMMAND='cat times' GATE_READ='^(a)=([0-9]+) \n'";
  EXPECT_THAT(Job(1, "main", inputs + "; export GATE_READ"), HasSubstr("### FAIL: 1 heavier"));
  Job(0, "main", inputs + " GATE_HIGHER=^a; export GATE_READ GATE_HIGHER");
}

TEST_F(Action, KeepsInItsCompilerCacheOnlyWhatTheRunUsed) {
  if (Sh("ccache --version && c++ --version").failure) GTEST_SKIP() << "needs ccache and c++";
  In(0, R"(echo 'int used;' >used.cc && echo 'ccache "$compiler" -c used.cc' >>build.sh &&
           commit Compiles && commit Next)");
  const std::string event = "export compiler=$(command -v c++)";
  const std::string cache = R"(cd .. && export CCACHE_DIR=$top/algorace-ccache &&
      entries() { find "$CCACHE_DIR" -type f -name '????????????????????*' | sort; } && )";
  Job(0, "main", event);
  const std::string used = In(0, cache + "entries");
  ASSERT_NE(used, "");
  const std::string all =
      In(0, cache + R"(echo 'int unused;' >unused.cc && ccache c++ -c unused.cc &&
                                           entries | xargs touch -d yesterday && entries)");
  ASSERT_GT(all.size(), used.size());

  In(0, "commit Later");
  Job(2, "main", event + "; GATE_FLAGS=--no-such-flag");
  EXPECT_EQ(In(0, cache + "entries"), all);
  Job(0, "main", event);
  EXPECT_EQ(In(0, cache + "entries"), used);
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
