#include "shell.h"

namespace algorace {
namespace {

class Verify : public Shell {
 protected:
  std::string Program(int status, const std::string& problem, const std::string& command,
                      const std::string& flags = "") {
    std::string said =
        Expect(status, "algorace verify " + problem + " --program " + ShellWord(command) + flags);
    EXPECT_LT(said.size(), 1500U);
    return said;
  }

  std::string Faulty(const std::string& problem, const std::string& fault) {
    return Program(1, problem, "submission " + problem + " " + fault);
  }
};

TEST_F(Verify, ShowsAWrongVariantsCounterexample) {
  EXPECT_EQ(Expect(1, "rigged verify --variant wrong --seed 4"),
            "FAIL painting/wrong: wrong answer, against simulation (on small, seed 4)\n"
            "  input:    1\n  expected: 1 0 0 0 0\n  got:      0 0 0 0 0\n"
            "  repeat:   rigged verify painting --variant wrong --seed 4\n");
}

TEST_F(Verify, GoesOnAfterAnAddedVariantCrashes) {
  EXPECT_THAT(Expect(1, "rigged verify --variant crash --variant automaton --size 99"),
              AllOf(HasSubstr("FAIL painting/crash: crashed (Aborted) (on random at size 13"),
                    HasSubstr("ok   painting/automaton")));
  Write("a.in", "0 0 0 0 0 0 0 0 0 0 0 0 0");
  Write("a.out", "0 0 0 0 0");
  EXPECT_THAT(Expect(1, "rigged verify painting --tests ."),
              AllOf(HasSubstr("FAIL painting/crash: crashed"), HasSubstr("input:    ./a.in"),
                    HasSubstr("ok   painting/automaton: 1 test")));
}

TEST_F(Verify, CallsInWitnessesPastTheReferencesReach) {
  EXPECT_THAT(Expect(0, "algorace verify digits --variant table"), Not(HasSubstr("unchecked")));
}

TEST_F(Verify, ComparesTestFilesByTokensAndSparesSlowVariants) {
  Write("a.in", "1");
  Write("a.out", "0 1 0 0 0\r\n0 0 0 0 0 \n");
  Write("b.in", "999999999999");
  Write("b.out", "5");
  EXPECT_THAT(Expect(1, "algorace verify digits --tests ."),
              AllOf(HasSubstr("ok   digits/enumeration: 1 test; too slow for 1 more"),
                    HasSubstr("FAIL digits/table: wrong answer"), HasSubstr("input:    ./b.in")));
  Write("b.in", "x");
  EXPECT_THAT(Expect(2, "algorace verify digits --tests ."), HasSubstr("b.in:1:1: "));
}

TEST_F(Verify, ChecksTestFilesAndNeedsSome) {
  EXPECT_THAT(Expect(2, "algorace verify painting --tests ."), HasSubstr("found no test"));
  Write("a.in", "1 1");
  EXPECT_THAT(Expect(2, "algorace verify painting --tests ."), HasSubstr("a.in has no answer"));
  Write("a.out", "2 0 0 0 0 ");
  Expect(0, "algorace verify painting --tests .");
  Write("a.out", "2 0 0 0 0 0");
  Expect(1, "algorace verify painting --tests .");
  EXPECT_THAT(Program(1, "painting", "submission painting", " --tests ."), HasSubstr("a.in"));
  Expect(0,
         "mkdir secret prizes; cp a.in a.out prizes; mv a.in a.out secret; echo 1 1 >b.in; echo 2 "
         "0 0 0 0 >b.out");
  EXPECT_THAT(Expect(1, "algorace verify painting --tests ."), HasSubstr("secret/a.in"));
}

TEST_F(Verify, CatchesAQuadraticVariantThatClaimsToBeLinear) {
  if (!CanCount()) GTEST_SKIP() << "needs Valgrind and a build without sanitizers";
  EXPECT_THAT(Expect(1, "rigged verify --growth --variant quadratic --variant automaton"),
              AllOf(HasSubstr("ok   painting/automaton"),
                    HasSubstr("FAIL painting/quadratic: grows faster")));
}

TEST_F(Verify, SaysThatGrowthNeedsValgrind) {
  EXPECT_THAT(Expect(2, "PATH=" + ShellWord(BIN_FOLDER) + " algorace verify --growth"),
              HasSubstr("needs Valgrind"));
}

TEST_F(Verify, ClearsRightPrograms) {
  for (const std::string problem : {"painting", "prizes", "digits"})
    Program(0, problem, "submission " + problem);
}

TEST_F(Verify, ClearsARightPythonProgram) {
  if (Sh("python3 --version").failure) GTEST_SKIP() << "needs Python";
  Expect(0, "algorace generate digits --tests . --cases 5");
  Program(0, "digits", "python3 " + ShellWord(TEST_FOLDER "/fixtures/digits.py"), " --tests .");
}

TEST_F(Verify, FindsTheFaultsThatSolversMakeInPainting) {
  EXPECT_THAT(Faulty("painting", "other-reading"),
              AllOf(HasSubstr("input:    3 1 4 2\n"), HasSubstr("stop rule")));
  EXPECT_THAT(Faulty("painting", "no-wrap"),
              AllOf(HasSubstr("input:    9 0\n"), Not(HasSubstr("stop rule"))));
  EXPECT_THAT(Faulty("painting", "stale-state"),
              HasSubstr("\n            0 0\n"));  // Takes two streets.
  EXPECT_THAT(Faulty("painting", "short-array"), HasSubstr("wrong answer"));
}

TEST_F(Verify, FindsTheFaultsThatSolversMakeInPrizes) {
  for (const char* fault : {"overflow", "strict", "no-carry"}) {
    EXPECT_THAT(Faulty("prizes", fault), HasSubstr("wrong answer"));
  }
  EXPECT_THAT(Program(1, "prizes", "submission prizes slow", " --timeout 1"),
              HasSubstr("timed out"));
}

TEST_F(Verify, FindsTheFaultsThatSolversMakeInDigits) {
  EXPECT_THAT(Faulty("digits", "overflow"), HasSubstr("wrong answer"));
  EXPECT_THAT(Faulty("digits", "strict"), HasSubstr("input:    100\n"));
  EXPECT_THAT(Faulty("digits", "short-array"), HasSubstr("input:    1000000000000\n"));
  EXPECT_THAT(Program(1, "digits", "submission digits slow", " --timeout 1"),
              HasSubstr("timed out"));
}

TEST_F(Verify, PrintsACommandThatRepeatsTheFailure) {
  const std::string said = Program(1, "digits", "submission 'digits' strict");
  EXPECT_EQ(Expect(1, said.substr(said.find("repeat:") + 7)), said);
}

TEST_F(Verify, GivesEachWayToFailItsOwnMessage) {
  EXPECT_THAT(Program(1, "digits", "echo oops >&2; kill -SEGV $$"),
              AllOf(HasSubstr("crashed"), HasSubstr("stderr:   oops")));
  EXPECT_THAT(Program(1, "digits", "submission digits; exit 3"), HasSubstr("status 3"));
  EXPECT_THAT(Program(1, "digits", "yes"), HasSubstr("more than the output limit"));
  EXPECT_THAT(Program(1, "digits", "yes >&2", " --timeout 0.2"), HasSubstr("timed out"));
  EXPECT_THAT(Program(1, "digits", "true"), HasSubstr("no answer"));
  EXPECT_THAT(Program(1, "painting", "head -c 9999 /dev/zero"), HasSubstr("\\x00"));
  EXPECT_THAT(Program(2, "digits", "./absent"), HasSubstr("cannot start"));
}

TEST_F(Verify, KeepsWithinALowerLimit) {
  Program(0, "painting", "submission painting short-array", " --size 999");
  Program(0, "digits", "submission digits slow", " --size 10^4");
  EXPECT_THAT(Program(1, "digits", "submission digits strict", " --size 100"),
              HasSubstr("--size 1..100"));
  EXPECT_THAT(Program(2, "prizes", "submission prizes", " --size 51"), HasSubstr("judge's limits"));
}

// `cat` ends only when every process that holds the pipe has.
TEST_F(Verify, LeavesNothingBehindWhenInterrupted) {
  Write("suite",
        "#!/bin/sh\ncase $* in *list*) echo a ;; *) exec 3>held; sleep 999 & kill $PPID; wait ;; "
        "esac\n");
  EXPECT_THAT(
      Expect(0,
             "chmod +x suite; mkdir tmp; mkfifo held; TMPDIR=$PWD/tmp algorace gate suite suite &"
             " timeout 60 cat held || exit; wait $!; echo ended with $?; rmdir tmp"),
      HasSubstr("ended with 143"));
}

}  // namespace
}  // namespace algorace
