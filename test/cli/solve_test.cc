#include "shell.h"

namespace algorace {
namespace {

using Usage = Shell;
using Solve = Shell;
using Generate = Shell;

TEST_F(Usage, NamesWhatIsValid) {
  EXPECT_THAT(Expect(2, "algorace"), HasSubstr("list, solve"));
  EXPECT_THAT(Expect(2, "algorace slove"), HasSubstr("unknown command \"slove\""));
  EXPECT_THAT(Expect(2, "algorace solve digit"), HasSubstr("painting, prizes, digits"));
  EXPECT_THAT(Expect(2, "algorace solve digits --variant carry"), HasSubstr("closed-form"));
  EXPECT_THAT(Expect(2, "algorace compare --workload x"), HasSubstr("all-nines"));
  EXPECT_THAT(Expect(2, "algorace compare --target x"), HasSubstr("SIMD target"));
  EXPECT_THAT(Expect(2, "algorace generate painting --size 0"), HasSubstr("1 to 100000000"));
  EXPECT_THAT(Expect(2, "algorace generate digits --cases -1"), HasSubstr("whole number"));
  EXPECT_THAT(Expect(2, "algorace gate a b --budget nan"), HasSubstr("not a number"));
  EXPECT_THAT(Expect(2, "algorace verify --program true"), HasSubstr("one PROBLEM"));
}

TEST_F(Usage, HasAnExampleForEveryCommand) {
  for (const std::string command :
       {"race", "list", "solve", "generate", "verify", "compare", "report", "gate", "bisect"}) {
    EXPECT_THAT(Expect(0, "algorace " + command + " --help"),
                AllOf(HasSubstr("Example: "), HasSubstr("algorace " + command)));
  }
  EXPECT_THAT(Expect(0, "algorace --version"), HasSubstr("SIMD target"));
}

TEST_F(Usage, ListsTheCatalog) {
  EXPECT_THAT(Expect(0, "algorace list prizes"),
              AllOf(HasSubstr("carry"), Not(HasSubstr("table"))));
  EXPECT_THAT(Expect(0, "algorace list --format json"), HasSubstr(R"("name": "bit-parallel")"));
}

TEST_F(Solve, AnswersFilesInOrderUntilOneIsRefused) {
  Write("a", "3 1 4 2");
  Write("b", "9\n3 10\n1\n");
  EXPECT_EQ(Expect(2, "echo 1 | algorace solve painting a - b a"),
            "2 1 0 0 0\n1 0 0 0 0\n0 0 0 0 1\n"
            "b:2:3: \"10\" has more than one digit; expected a segment's mark from 0 to 9\n");
}

TEST_F(Solve, NeverLetsACaseSpanFiles) {
  Write("a", "1\n5\n");
  Write("b", "1 2 3 4 5\n");
  EXPECT_THAT(Expect(2, "algorace solve prizes a b"), StartsWith("a:2:2: the case is cut short"));
}

TEST_F(Solve, ReportsWhatItCannotReadOrWrite) {
  EXPECT_THAT(Expect(2, "algorace solve digits absent"), HasSubstr("absent: No such file"));
  EXPECT_THAT(Expect(2, "algorace solve digits ."), HasSubstr("Is a directory"));
  EXPECT_THAT(Expect(2, "echo 1 | algorace solve digits >/dev/full"), HasSubstr("No space left"));
  EXPECT_THAT(Expect(2, "algorace list >/dev/full"), HasSubstr("No space left"));
}

TEST_F(Solve, RefusesAnEndlessStreetAtTheLimit) {
  EXPECT_THAT(Expect(2, "yes 1 | tr '\\n' ' ' | algorace solve painting"),
              HasSubstr("<stdin>:1:200000001: \"1\" is one segment too many"));
}

TEST_F(Generate, DependsOnTheSeedAlone) {
  const std::string command = "algorace generate prizes --size 3 --cases 2 --seed ";
  EXPECT_EQ(Expect(0, command + "10"), Expect(0, command + "010"));
  EXPECT_NE(Expect(0, command + "10"), Expect(0, command + "8"));
}

TEST_F(Generate, WritesTestsThatAJudgeCouldUse) {
  Expect(0,
         "algorace generate prizes --tests t/prizes && algorace verify --tests t --variant carry");
  Expect(0, "algorace verify prizes --tests t/prizes --program 'submission prizes'");
  EXPECT_THAT(Expect(2, "algorace generate prizes --tests t/prizes --seed 2"),
              HasSubstr("another test"));
  EXPECT_THAT(Expect(2, "algorace generate prizes --tests u --size 51"), HasSubstr("judge"));
}

}  // namespace
}  // namespace algorace
