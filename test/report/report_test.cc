#include "algorace/os/files.h"
#include "algorace/race/standings.h"
#include "algorace/report/results_report.h"
#include "support.h"

namespace algorace {
namespace {

Results Sample() { return ParseResults(ReadText(TEST_FOLDER "/race/results_v1.json"), "file"); }

TEST(Standings, RankByPairedRatiosAndTieWhatTheyCannotSeparate) {
  const Contest contest = Sample().contests[0];
  std::vector<std::tuple<size_t, size_t, bool>> places;
  for (const Standing& standing : Standings(contest, contest.races[0])) {
    places.emplace_back(standing.entrant, standing.rank, standing.tied);
  }
  EXPECT_EQ(places, (decltype(places){
                        {0, 1, false}, {1, 2, true}, {2, 2, true}, {3, 0, false}, {4, 0, false}}));
  const Estimate speedup = *Standings(contest, contest.races[0])[1].speedup;
  EXPECT_EQ(std::pair(speedup.low, speedup.high), std::pair(0.5, 0.5));  // The drift cancels.
}

TEST(Standings, AverageOnlyOverSharedRacesAndSayWhereTheLeadChanges) {
  const Contest contest = Sample().contests[0];
  const std::vector<Overall> ranking = OverallRanking(contest);
  ASSERT_EQ(ranking.size(), 2U);
  EXPECT_DOUBLE_EQ(ranking[0].speedup, 2);  // Of 0.5 and 8.
  EXPECT_THAT(DescribeLeads(contest),
              ElementsAre(HasSubstr("random: plain, then from 10^18 =<img")));
}

TEST(Report, SaysWhenOnlyStartUpWasMeasured) {
  Results results = Sample();
  EXPECT_THAT(DrawResults(results, "text"), Not(HasSubstr("start-up")));
  for (Race& race : results.contests[0].races) {
    for (Entry& entry : race.entries) entry.startup_nanoseconds = 70;
  }
  EXPECT_THAT(DrawResults(results, "text"), HasSubstr("start-up is all that was measured"));
}

TEST(Report, ShowsSkipsAndFailuresInEveryFormat) {
  for (const char* format : {"text", "markdown", "csv", "html"}) {
    EXPECT_THAT(DrawResults(Sample(), format),
                AllOf(HasSubstr("skipped: past its work cap"), HasSubstr("skipped: wrong")));
  }
}

TEST(Report, KeepsNamesAsText) {
  Results results = Sample();
  results.context.cpu = "\x1B[31m\n# [a](http://b)";
  EXPECT_THAT(DrawResults(results, "html"),
              AllOf(Not(HasSubstr("<img")), Not(HasSubstr("<script"))));
  EXPECT_THAT(DrawResults(results, "markdown"),
              AllOf(HasSubstr(R"(| =&lt;img src=x&gt;\|\*"a",b |)"),
                    HasSubstr(R"(\\n\# \[a\](http\://b))")));
  EXPECT_THAT(DrawResults(results, "csv"), HasSubstr(R"(,"'=<img src=x>|*""a"",b",)"));
  EXPECT_THAT(DrawResults(results, "text"), HasSubstr(R"(\x1b[31m\n#)"));
}

TEST(Report, RoundsToThreeDigits) {
  EXPECT_THAT((std::vector{Rounded(0.031234), Rounded(9.996), Rounded(1234567), Duration(999.6),
                           Duration(2e9)}),
              ElementsAre("0.0312", "10.0", "1,230,000", "1.00 µs", "2.00 s"));
}

}  // namespace
}  // namespace algorace
