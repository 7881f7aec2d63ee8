// The gate passes at once if both sides ran and read the same bytes, and otherwise times them.
#include "repository.h"

namespace algorace {
namespace {

const std::string kUntimed =
    "What the two sides ran is byte for byte the same, so nothing was timed.";

class SameBytesGate : public Shell {
 protected:
  // `job` runs in the folders old and new, which start alike. `change` runs in new alone. The
  // default budget keeps timing short. A gate that has to pass at once needs none.
  std::string Gated(const std::string& job, const std::string& change,
                    const std::string& flags = "--budget 0.7") {
    may_pass_untimed = true;
    Expect(0, "rm -rf old new; mkdir -p old/data; echo 1 >old/data/one; ln -s data/one old/link");
    Write("old/job", "#!/bin/sh\n" + job + "\n");
    Expect(0, "chmod +x old/job; cp -a old new; cd new; " + change);
    const Outcome outcome =
        Sh("algorace gate old new --command ./job --explain 0 --threshold 1000 " + flags);
    EXPECT_THAT(outcome.output, ::testing::ContainsRegex("^(PASS|FAIL|INCONCLUSIVE)"))
        << outcome.errors;
    return outcome.output;
  }
};

TEST_F(SameBytesGate, PassesAtOnceWhatTheChangeDoesNotReach) {
  for (const char* job : {"cat data/one link; ls data", "sort data/one >out; cat out; rm out"}) {
    EXPECT_THAT(Gated(job, "echo text >README", "--out out"),
                AllOf(StartsWith("PASS: 1 unchanged"), HasSubstr(kUntimed)))
        << job;
  }
  EXPECT_THAT(Expect(0, "algorace report out"), HasSubstr(kUntimed));
  EXPECT_THAT(Gated("echo a 12 ms; echo b 3 ms", "true", "--read '^(.) ([0-9]+)'"),
              AllOf(StartsWith("PASS: 2 unchanged"), HasSubstr(kUntimed)));
}

TEST_F(SameBytesGate, TimesSidesThatDifferInAnythingThatTheyUse) {
  for (const auto& [job, change] : std::vector<std::pair<std::string, std::string>>{
           {"cat data/one", "echo 2 >data/one"},
           {"ls data", "touch data/two"},
           {"test -e slow; true", "touch slow"},
           {"test -d slow; true", "mkdir slow"},
           {"test -s data/one; true", ": >data/one"},
           {"test -x data/one; true", "chmod +x data/one"},
           {"readlink link", "ln -sf ./data/one link"},
           {"cat /proc/self/cwd/data/one", "echo 2 >data/one"}})
    EXPECT_THAT(Gated(job, change), Not(HasSubstr(kUntimed))) << job;
}

TEST_F(SameBytesGate, TimesThemInDoubt) {
  EXPECT_THAT(Gated("cat data/one; echo 1 >data/one", "true"), Not(HasSubstr(kUntimed)));
  EXPECT_THAT(Gated("cat data/one", "true", "--prepare true --budget 0.7"),
              Not(HasSubstr(kUntimed)));
  EXPECT_THAT(Gated("./inner", R"(for side in ../old .; do
                      printf '#!./shell\n' >$side/inner; chmod +x $side/inner; cp /bin/true $side/shell
                    done; echo >>shell)"),
              Not(HasSubstr(kUntimed)));
  EXPECT_THAT(Gated("false", "true"), StartsWith("FAIL: 1 failed"));
  EXPECT_THAT(Gated("echo a nan", "true", "--read '^(.) (.*)'"), StartsWith("FAIL: 1 failed"));
}

TEST_F(SameBytesGate, ComparesAFileAgainAfterAnotherCommandHasWrittenIt) {
  EXPECT_THAT(Gated("cat data/one", "true", "--command './job; cat data/one' --command ': <job'"),
              HasSubstr(kUntimed));
  // The commands first run in the order of their names. The second writes a higher number on HEAD.
  const std::string writes = R"(: <job; case $PWD in */new) echo a 2 >data/one; esac; echo b 1)";
  EXPECT_THAT(Gated("cat data/one", "echo a 1 | tee data/one >../old/data/one",
                    "--read '^(.) (.)' --threshold 3 --command 'cat data/one' --command " +
                        ShellWord(writes)),
              AllOf(StartsWith("FAIL"), HasSubstr("heavier")));
}

TEST_F(SameBytesGate, TakesTwoExecutablesToo) {
  may_pass_untimed = true;
  const std::string gate =
      "cp " BIN_FOLDER "/scripted_suite base; cp base head; algorace gate base head ";
  EXPECT_THAT(Expect(0, gate + "-- a=10 b=10"), HasSubstr(kUntimed));
  Expect(1, gate + "-- a=10 b=crash");
  EXPECT_THAT(Expect(0, "echo >>head; algorace gate base head -- a=10"), Not(HasSubstr(kUntimed)));
}

TEST_F(SameBytesGate, SeesAFileThatABenchmarkOpensLate) {
  Expect(0, "for side in old new; do mkdir $side; cp " BIN_FOLDER "/scripted_suite $side; done");
  Write("old/late", "10");
  Write("new/late", "1000");
  EXPECT_THAT(Expect(1, "algorace gate old new --suite scripted_suite --explain 0 -- a=reads-late"),
              StartsWith("FAIL: 1 slower"));
}

TEST_F(Repository, PassesAChangeToTheDocsAtOnce) {
  EXPECT_THAT(In(0, "echo text >README && commit Docs && echo more >>README && gate HEAD"),
              HasSubstr(kUntimed));
  In(1, "claim 'a=10 b=20' && gate first");
}

}  // namespace
}  // namespace algorace
