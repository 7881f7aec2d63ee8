#include "repository.h"

namespace algorace {
namespace {

class Bisect : public Repository {
 protected:
  // Adds the commits "No. 1" and so on, each with the time that the shell works out for its $i.
  void History(int commits, const std::string& time, const std::string& broken = "0") const {
    In(0, "for i in $(seq " + std::to_string(commits) + "); do echo \"test $((" + broken +
              ")) = 0 && mkdir out && cp suite out\" >build.sh; claim \"a=$((" + time +
              ")) b=10\" \"No. $i\"; done");
  }

  static std::string FirstLine(const std::string& text) { return text.substr(0, text.find('\n')); }
};

TEST_F(Bisect, NamesAStepInFewBuilds) {
  History(64, "i < 23 ? 100 : 105");
  const std::string said = In(0, "bisect HEAD~63 --out ../out");
  EXPECT_THAT(FirstLine(said), HasSubstr("\"No. 23\""));
  EXPECT_THAT(said, HasSubstr("ratio 1.050, interval 1.050–1.050"));
  EXPECT_EQ(In(0, "builds"), "8\n");
  EXPECT_EQ(In(0, "algorace report ../out"), said);
}

TEST_F(Bisect, StepsRoundCommitsThatDoNotBuildOrRun) {
  History(16, "i == 12 ? -1 : i < 14 ? 10 : 20", "i > 4 && i < 11");
  In(0, "git replace $(git rev-parse HEAD~4:times) $(echo a=crash | git hash-object -w --stdin)");
  const std::string said = In(0, "bisect first");
  EXPECT_THAT(FirstLine(said), HasSubstr("\"No. 14\""));
  EXPECT_THAT(said, AllOf(HasSubstr("cannot build"), HasSubstr("crashed")));
}

TEST_F(Bisect, GivesARangeBesideUnbuildableNeighbours) {
  History(8, "i < 5 ? 10 : 20", "i == 4 || i == 5");
  EXPECT_THAT(
      FirstLine(In(3, "bisect first")) + "\n",
      HasSubstr(In(0,
                   "echo suspects: 3 in $(git rev-parse --short=10 HEAD~5)..$(git rev-parse "
                   "--short=10 HEAD~2)")));
}

TEST_F(Bisect, BlamesNoCommitForADrift) {
  History(17, "1000 + 10 * i");
  EXPECT_THAT(In(3, "bisect HEAD~16"),
              AllOf(HasSubstr("suspects: 4 in"), HasSubstr("not confirmed"),
                    HasSubstr("other commits add to it")));
}

TEST_F(Bisect, SearchesAMergedBranchFromItsOwnFork) {
  // The branch lacks the speed-up, so all of it is slower than GOOD.
  In(0,
     R"(git checkout -qb topic && commit Innocent && mkdir x && echo c=10 >x/times && commit Adds &&
           git checkout -q main && git merge -q topic && claim 'a=1 b=10' && git tag good &&
           git checkout -q topic && commit Before && echo c=20 >x/times && commit Guilty && commit After &&
           git checkout -q main && commit Main && git merge -q --no-edit topic && commit Last)");
  EXPECT_THAT(FirstLine(In(0, "bisect good")), HasSubstr("Guilty"));
  In(0, R"(git checkout -q topic && commit More && git checkout -q main && git tag later &&
           git merge -q --no-commit topic && claim 'a=2 b=10' 'Bad merge' && commit Last)");
  EXPECT_THAT(FirstLine(In(0, "bisect later")), HasSubstr("Bad merge"));
}

TEST_F(Bisect, NamesAMergeWhoseBranchHasNoSingleCulprit) {
  const std::string said =
      In(0,
         "claim 'a=100 b=10' && git tag good && git checkout -qb other"
         " && claim 'a=102 b=10' && claim 'a=104 b=10' && claim 'a=106 b=10' &&"
         " git checkout -q main && git merge -q --no-ff -m Creeps other && bisect good");
  EXPECT_THAT(FirstLine(said), HasSubstr("\"Creeps\""));
  EXPECT_THAT(said, HasSubstr("is slower too"));
}

TEST_F(Bisect, NamesAMergeWhoseBranchDoesNotBuild) {
  In(0, R"(git checkout -qb topic && echo false >build.sh && claim 'a=20 b=10' &&
           git checkout -q main && git merge -q --no-ff --no-commit topic &&
           git checkout -q first build.sh && commit Mended)");
  EXPECT_THAT(FirstLine(In(0, "bisect first")), HasSubstr("\"Mended\""));
}

TEST_F(Bisect, SaysWhatElseGotSlower) {
  In(0, "claim 'a=10 b=15' && claim 'a=30 b=15' Worst");
  EXPECT_THAT(In(0, "bisect first"),
              AllOf(HasSubstr("\"Worst\""), HasSubstr("but not here: b/manual_time")));
}

TEST_F(Bisect, NamesTheCommitWhereAFailureBegan) {
  for (const std::string fault : {"a=crash b=10", "a=hang b=20", "a=10 b=10 c=error"}) {
    const std::string said =
        In(0, "git reset -q --hard first && commit One && commit Two && claim '" + fault +
                  "' Guilty && commit Four && commit Five && bisect first --out ../out" +
                  (fault.starts_with("a=hang") ? " --timeout 0.5" : ""));
    EXPECT_THAT(FirstLine(said), HasSubstr("\"Guilty\""));
    EXPECT_THAT(said, HasSubstr("fails there, and not in its parent"));
    EXPECT_EQ(In(0, "algorace report ../out"), said);
  }
  EXPECT_THAT(In(2, "bisect HEAD^"), StartsWith("No slowdown"));
  EXPECT_THAT(FirstLine(In(0,
                           "git reset -q --hard first && commit One && sed -i '1a kill -SEGV $$' "
                           "suite && commit Unlisted && commit Last && bisect first")),
              HasSubstr("\"Unlisted\""));
}

TEST_F(Bisect, RefusesEndsThatItCannotSearch) {
  History(3, "10");
  EXPECT_THAT(In(2, "bisect first"), StartsWith("No slowdown"));
  EXPECT_THAT(In(2, "bisect HEAD first"), HasSubstr("not an ancestor"));
  EXPECT_THAT(In(2,
                 "git clone -q --depth 1 file://$PWD ../cut && cd ../cut && git fetch -q --depth 1 "
                 "origin tag first && bisect first"),
              HasSubstr("shallow clone"));
}

}  // namespace
}  // namespace algorace
