// Patterns, --growth and the design note.
#include "shell.h"

namespace algorace {
namespace {

using Patterned = Shell;

TEST_F(Patterned, AWrongAnswerIsAFailure) {
  const std::string found = "wrong answer, against plain (shrunk from random:edges at size ";
  const std::string said = Expect(1, "FAULT=wrong touchy_race");
  EXPECT_THAT(said, AllOf(StartsWith("Failed: touchy <b>."), HasSubstr(found),
                          HasSubstr("input:    [-2147483648]\n"), HasSubstr("--skip-pattern edges"),
                          HasSubstr("SkipPattern(\"edges\")"), HasSubstr("Equal()")));
  const size_t repeat = said.find("repeat:") + 7;
  EXPECT_THAT(Expect(1, "FAULT=wrong " + said.substr(repeat, said.find('\n', repeat) - repeat)),
              HasSubstr(found));
}

TEST_F(Patterned, SoIsACrashEvenOfTheReference) {
  EXPECT_THAT(Expect(1, "FAULT=crash touchy_race"),
              HasSubstr("crashed (Aborted) (on random:least"));
  EXPECT_THAT(Expect(1, "FAULT=reference touchy_race"), StartsWith("Failed: plain."));
}

TEST_F(Patterned, AHangGetsTheWholeTimeout) {
  EXPECT_THAT(Expect(1, "FAULT=hang touchy_race --timeout 3.5"),
              ::testing::ContainsRegex("hung: timed out after (3\\.[5-9]|[4-9])"));
}

TEST_F(Patterned, IsSkippedByAFlagOrACall) {
  for (const std::string name : {"edges", "random:edges", "all"}) {
    EXPECT_THAT(Expect(0, "FAULT=wrong touchy_race --skip-pattern " + name),
                HasSubstr("Patterns skipped as asked: " + name + "."));
  }
  Expect(0, "FAULT=wrong SKIPPED=edges touchy_race");
  Expect(1, "FAULT=wrong SKIPPED=few touchy_race --skip-pattern least");
  EXPECT_THAT(Expect(2, "touchy_race --skip-pattern up"), HasSubstr("organ-pipe"));
}

TEST_F(Patterned, ASlowCaseIsNeverAFailureAndShowsTheInputThatWasSlow) {
  EXPECT_THAT(Expect(0, "touchy_race --strict"),
              ::testing::ContainsRegex("touchy <b> is [0-9]+x slower on random:rising [^\n]*\n "
                                       "+input: +\\[[-0-9, ]{70,}\\.\\.\\.\n"));
}

TEST_F(Patterned, IsLeftOutWhereTheGeneratorFails) {
  EXPECT_THAT(Expect(0, "FAULT=generator-throws touchy_race"),
              AllOf(HasSubstr("left out: random:least (size 3), random:most (size 3)"),
                    HasSubstr("too flat"), HasSubstr("slower on random:rising ")));
  EXPECT_THAT(Expect(0, "FAULT=generator-hangs touchy_race --timeout 1"),
              HasSubstr("the generator hung"));
}

TEST_F(Patterned, ShrinkingOutlivesACrashOfTheReference) {
  EXPECT_THAT(Expect(1, "FAULT=fragile touchy_race verify"), HasSubstr("input:    [1, 0, 0]\n"));
}

TEST_F(Patterned, JoinsNothingUnasked) {
  EXPECT_THAT(Expect(0,
                     "export FAULT=wrong; touchy_race verify && touchy_race list && touchy_race "
                     "--benchmark_list_tests && touchy_race --full --skip-pattern edges --out out "
                     ">/dev/null && "
                     "touchy_race report out --format csv"),
              Not(HasSubstr("random:")));
  EXPECT_THAT(Expect(0, "touchy_race --workload random:rising --workload random --size 5"),
              AllOf(HasSubstr("random:rising 5 "), HasSubstr("random 5 ")));
  EXPECT_THAT(Expect(2, "touchy_race --workload random:up"), HasSubstr("random:organ-pipe"));
}

class Growing : public Shell {
 protected:
  void SetUp() override {
    if (!CanCount()) GTEST_SKIP() << "needs Valgrind";
  }
};

TEST_F(Growing, GivesOrdersAndANote) {
  EXPECT_THAT(Expect(0, "DECLARED='Θ(n); n steps' touchy_race --growth --out out"),
              ::testing::ContainsRegex("[0-9] n instructions .* n\\^2 on random:"));
  EXPECT_THAT(Expect(0, "touchy_race report out --format csv"),
              AllOf(HasSubstr(",order,worst_order,memory_order"), HasSubstr(",n,n,1,,,,\n"),
                    HasSubstr(",n,n^2,n,,,,\n")));
  EXPECT_THAT(ReadText(folder.path() / "out/note.md"),
              AllOf(StartsWith("# steps\n"), HasSubstr("On random, use plain from size 16 to 64."),
                    HasSubstr("worst order found for touchy &lt;b&gt; is n^2"),
                    HasSubstr("no proof"), HasSubstr("](steps-random-worst.svg)")));
  Expect(0, "cd out && sed -n 's/^!.*(\\(.*\\))$/\\1/p' note.md | xargs grep -c '<svg'");
}

TEST_F(Growing, HoldsAVariantToItsDeclaration) {
  const std::string run = " touchy_race --growth --variant 'touchy <b>' --baseline 'touchy <b>'";
  EXPECT_THAT(Expect(1, "DECLARED='O(log n)'" + run + " --workload random:falling"),
              HasSubstr("grows faster than the log n that it declares: n on random:falling"));
  EXPECT_THAT(Expect(1, "DECLARED='O(N log N)'" + run + " --strict"),
              AllOf(StartsWith("Failed: the declared complexity of touchy"),
                    HasSubstr(": n^2 on random:")));
  EXPECT_THAT(Expect(0, "DECLARED=quick" + run + " --strict --workload random:falling"),
              HasSubstr("cannot be read"));
}

TEST_F(Growing, FailsACrashAtASizeThatOnlyCountingReaches) {
  EXPECT_THAT(Expect(1, "FAULT=large touchy_race --growth"),
              HasSubstr("plain: crashed (Aborted) (on random at size 8192"));
}

TEST_F(Growing, SaysWhatToInstall) {
  EXPECT_THAT(Expect(2, "race=$(command -v touchy_race); PATH=/nowhere $race --growth"),
              HasSubstr("apt install valgrind"));
}

}  // namespace
}  // namespace algorace
