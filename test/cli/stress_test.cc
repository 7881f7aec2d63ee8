#include "absl/strings/str_format.h"
#include "algorace/decide/results.h"
#include "shell.h"

namespace algorace {
namespace {

// The input is a size, and the right answer is the same number.
class Stress : public Shell {
 protected:
  std::string Say(int status, const std::string& flags, const std::string& reference = "cat") {
    return Expect(status, "algorace stress --generator 'echo {size}' --size 1..9 --reference " +
                              ShellWord(reference) + " " + flags);
  }

  // Right below size 5.
  static std::string From5(const std::string& fault) {
    return "read n; [ $n -lt 5 ] || { " + fault + "; }; echo $n";
  }
  static std::string Program(const std::string& command) {
    return " --program " + ShellWord(command);
  }

  RaceResult Stored() const {
    return ParseResults(ReadText(folder.path() / "out/results.json"), "results").races[0];
  }
};

TEST_F(Stress, ShowsSavesAndRepeatsTheSmallestFailure) {
  const std::string said = Say(1, Program(From5("n=0")) + " --program cat --out out");
  EXPECT_THAT(
      said,
      AllOf(HasSubstr("wrong answer (size 5)\n    input:    5\n    expected: 5\n    got:      0\n"),
            HasSubstr("out/failure-1.in and .out"),
            HasSubstr("on 9 different cases, up to size 9")));
  EXPECT_EQ(Expect(0, "cat out/failure-1.in out/failure-1.out"), "5\n5\n");
  EXPECT_GE(Stored().heats.back().table[1].Of(Metric::kTime).size(), 8U);
  EXPECT_GT(Stored().heats.back().table[1].MedianOf(Metric::kPeakBytes), 0);
  const std::string repeat = said.substr(said.find("repeat:") + 7);
  EXPECT_THAT(Expect(1, repeat.substr(0, repeat.find('\n'))), HasSubstr("(size 5)"));
  Say(1, Program("echo 0") + " --out out");
  EXPECT_EQ(Expect(0, "cat out/failure-1.in out/failure-2.in"), "5\n1\n");
}

TEST_F(Stress, TriesManySeedsAndReportsTheFirstThatFails) {
  EXPECT_THAT(Expect(1, "algorace stress --generator 'echo {seed}' --reference cat --seed 100" +
                            Program("read n; echo $((n < 140 ? n : 0))")),
              HasSubstr("wrong answer (seed 140)"));
}

TEST_F(Stress, GivesEachWayToFailItsOwnMessage) {
  for (const auto& [fault, message] :
       {std::pair{"kill -SEGV $$", "crashed (Segmentation fault)"},
        {"exit 4", "exited with status 4"},
        {"exit 0", "gave no answer"},
        {"yes", "more than the output limit"},
        {"head -c 900M /dev/zero | tail", "over the memory limit"}}) {
    EXPECT_THAT(Say(1, "--memory-limit 400" + Program(From5(fault))),
                AllOf(HasSubstr(message), HasSubstr("(size 5)")));
  }
  EXPECT_THAT(Say(1, "--timeout 1" + Program(From5("sleep 999"))), HasSubstr("timed out"));
}

TEST_F(Stress, GivesAStackAsLargeAsTheMemoryAndNamesItsOverflow) {
  Say(0, Program("greedy deep"), "greedy deep");
  for (const char* program : {"greedy endless", "greedy wide"})
    EXPECT_THAT(Say(1, "--memory-limit 100" + Program(program)), HasSubstr("had a stack overflow"))
        << program;
}

TEST_F(Stress, WeighsEveryDescendant) {
  for (const char* program : {"greedy thread", "greedy orphan"})
    EXPECT_THAT(Say(1, "--memory-limit 100" + Program(program)), HasSubstr("over the memory limit"))
        << program;
}

TEST_F(Stress, TriesTheLargestSizeEarlyAndKeepsItsFailureOnAnInterrupt) {
  for (const std::string fault : {"exit 7", "n=0"}) {
    Write("program",
          "read n; [ $n != 3 ] || { kill $US; sleep 99; }; [ $n != 9 ] || " + fault + "; echo $n");
    EXPECT_THAT(Expect(143,
                       "sh -c 'US=$$ exec algorace stress --generator \"echo {size}\" --size 1..9 "
                       "--reference cat "
                       "--program \"sh program\" --out out'; exit $?"),
                AllOf(HasSubstr("(size 9)\n  input:    9"), HasSubstr("saved:")));
  }
}

TEST_F(Stress, DoesNotTrustABruteForceBeyondItsReach) {
  for (const std::string beyond : {"exit 1", "n=0"})
    Say(0, "--timeout 1 --program cat",
        "read n; [ $n != 4 ] || sleep 99; [ $n != 9 ] || " + beyond + "; echo $n");
}

TEST_F(Stress, WarnsOfOneAnswerAndOfAWideTolerance) {
  EXPECT_THAT(Say(0, Program("echo NO"), "echo NO"), HasSubstr("same answer"));
  EXPECT_THAT(Say(0, "--program cat --tolerance 1"),
              AllOf(HasSubstr("Warning: a --tolerance of 1"), Not(HasSubstr("same answer"))));
}

TEST_F(Stress, RejectsAPartialScoreWhateverItsStatus) {
  for (const std::string score : {"0", "3", "42", "127", "139"}) {
    Write("check",
          absl::StrFormat(
              "cmp -s $2 $3 && exit; echo 'partially correct (%1$s) half' >&2; exit %1$s", score));
    EXPECT_THAT(Say(1, "--checker 'sh check'" + Program(From5("n=0"))),
                HasSubstr("checker:  partially correct"));
  }
}

TEST_F(Stress, RunsAValidatorOfKattis) {
  Write("validate",
        "[ $(cat $1) = $(cat $2) ] || exit 1; read n; [ \"$n\" -ge $(cat $2) ] && exit 42; "
        "echo too low >$3judgemessage.txt; exit 43");
  Say(0, "--validator 'sh validate'" + Program("echo 9"));
  EXPECT_THAT(Say(1, "--validator 'sh validate'" + Program("echo 6")),
              AllOf(HasSubstr("(size 7)"), HasSubstr("too low")));
  EXPECT_THAT(Say(2, "--checker 'exit 42; :' --program cat"), HasSubstr("--validator"));
  EXPECT_THAT(Say(2, "--validator true --program cat"), HasSubstr("--checker"));
}

TEST_F(Stress, LetsNoOutputActAsACommandToARunner) {
  const std::string said =
      Say(1, "--out out" + Program(R"(printf 'a\n::error::b\n\t::c\n##[d]'; printf '\n::e' >&2)"));
  const auto inert =
      AllOf(HasSubstr("error::b"), Not(::testing::ContainsRegex("(^|\n)[ \t]*::|##\\[")));
  EXPECT_THAT(said, inert);
  for (const std::string format : {"text", "markdown", "html", "json"})
    EXPECT_THAT(Expect(0, "algorace report out --format " + format), inert);
  Expect(
      0,
      "algorace report out --format json >copy.json && algorace report copy.json | grep error::b");
  Write("bad.cc", "#pragma GCC error \"\\n::error::b\"");
  EXPECT_THAT(Expect(2, "algorace race bad.cc"), inert);
}

TEST_F(Stress, FailsAProgramThatGoesWrongWhileItIsTimed) {
  EXPECT_THAT(Say(1, Program("echo >>runs; [ $(wc -l <runs) -lt 20 ] && cat || echo 0")),
              HasSubstr("while it was timed"));
}

TEST_F(Stress, NamesAHelperThatFails) {
  EXPECT_THAT(Say(2, "--program cat", From5("exit 1")), HasSubstr("the reference"));
  EXPECT_THAT(Say(2, "--program cat", "./absent"), HasSubstr("the reference failed: cannot start"));
  EXPECT_THAT(Say(2, "--program true", "true"), HasSubstr("printed no answer"));
  EXPECT_THAT(Say(2, "--program cat --timeout 0.5", "sleep 999"), HasSubstr("nothing was checked"));
  for (const char* checker : {"exit 3; :", "false", "./absent"}) {
    EXPECT_THAT(Say(2, "--program cat --checker " + ShellWord(checker)), HasSubstr("the checker"));
  }
  const std::string generator = "algorace stress --reference cat --program cat --generator ";
  EXPECT_THAT(Expect(2, generator + "'exit {seed}'"), HasSubstr("the generator \"exit "));
  EXPECT_THAT(Expect(2, generator + "'true {size}' --size 3"), HasSubstr("printed no input"));
  EXPECT_THAT(Expect(2, generator + "'echo 1'"), HasSubstr("neither"));
}

TEST_F(Stress, GoesOnWhenTheReferenceLeaves) {
  const std::string slow = From5("sleep 999");
  EXPECT_THAT(Say(0, "--timeout 1 --program cat", slow),
              AllOf(HasSubstr("up to size 4"), HasSubstr("On 5 more, a lone answer is unchecked")));
  EXPECT_THAT(Say(1, "--timeout 1" + Program("read n; [ $n -gt 6 ] || echo $n"), slow),
              HasSubstr("gave no answer"));
  Say(1, "--timeout 1 --out out --program cat --program /bin/cat" + Program(From5("n=0")), slow);
  EXPECT_EQ(Stored().entrants[0].failure + Stored().entrants[1].failure, "");
  EXPECT_THAT(Say(1, "--timeout 1 --program cat" + Program(From5("n=0")), slow),
              HasSubstr("no majority"));
}

TEST_F(Stress, KeepsAReferenceThatHangsOnOneSeed) {
  Expect(1,
         "algorace stress --generator 'echo {seed}' --timeout 1 --reference 'read n; [ $n != 2 ] "
         "|| sleep 99; echo $n'" +
             Program("read n; echo $((n % 30))"));
}

TEST_F(Stress, WarnsOfACheckThatCannotFail) {
  EXPECT_THAT(
      Expect(0,
             "algorace stress --generator 'echo 1 #{size}' --size 1..2 --reference cat --program "
             "true --checker 'echo WA'"),
      AllOf(HasSubstr("checker passes an empty answer"), HasSubstr("the same input every time")));
  EXPECT_THAT(
      Expect(1, "algorace stress --generator 'echo $$ {size}' --reference cat --program true"),
      HasSubstr("another input each time"));
}

TEST_F(Stress, ComparesWithinAToleranceOrByAChecker) {
  const std::string close = Program("read n; echo $n.001");
  Say(1, close + " --tolerance 1e-4");
  EXPECT_THAT(Say(0, close + " --tolerance 1e-3"), Not(HasSubstr("Fastest")));
  Write("check",
        "[ $(cat $1) = $(cat $3) ] || exit 3; [ $(cat $2) -ge $(cat $3) ] || { echo too low >&2; "
        "exit 1; }");
  Say(0, "--checker 'sh check'" + Program("echo 9"));
  EXPECT_THAT(Say(1, "--checker 'sh check'" + Program("echo 6")),
              AllOf(HasSubstr("(size 7)"), HasSubstr("checker:  too low")));
}

// A shell's child has the shell for its parent, where it would otherwise have the shepherd.
TEST_F(Stress, StartsAllProgramsAlike) {
  Write("shown", "#!/bin/sh\ncat /proc/$PPID/comm >>parents; exec cat\n");
  const auto parents = [&](const std::string& rival) {
    return Expect(
        0,
        "chmod +x shown; rm -f parents; algorace stress --generator 'echo {size}' --size 1 "
        "--reference cat --program ./shown --program '" +
            rival + "' >/dev/null; sort -u parents");
  };
  EXPECT_EQ(parents("/bin/cat"), "shepherd\n");
  EXPECT_EQ(parents("cat | cat"), "sh\n");
}

}  // namespace
}  // namespace algorace
