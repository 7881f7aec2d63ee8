#include <regex>

#include "algorace/os/files.h"
#include "algorace/rank/standings.h"
#include "algorace/report/plot.h"
#include "algorace/report/results_report.h"
#include "support.h"

namespace algorace {
namespace {

Results Example() { return ParseResults(ReadText(TEST_FOLDER "/rank/results_v1.json"), "file"); }

std::vector<std::string> Matches(const std::string& text, const char* pattern) {
  const std::regex regex(pattern);
  return {std::sregex_token_iterator(text.begin(), text.end(), regex, 1), {}};
}

TEST(Standings, RankByPairedRatiosAndTieWhatTheyCannotSeparate) {
  const RacedProblem problem = Example().problems[0];
  std::vector<std::tuple<size_t, size_t, bool>> places;
  for (const Standing& standing : Standings(problem, problem.races[0])) {
    places.emplace_back(standing.variant, standing.rank.place, standing.rank.tied);
  }
  EXPECT_EQ(places, (decltype(places){
                        {0, 1, false}, {1, 2, true}, {2, 2, true}, {3, 0, false}, {4, 0, false}}));
  const Estimate speedup = *Standings(problem, problem.races[0])[1].speedup;
  EXPECT_EQ(std::pair(speedup.low, speedup.high), std::pair(0.5, 0.5));  // The drift cancels.
}

TEST(Standings, AverageOnlyOverSharedRacesAndSayWhereTheLeadChanges) {
  const RacedProblem problem = Example().problems[0];
  const std::vector<Overall> ranking = OverallRanking(problem);
  ASSERT_EQ(ranking.size(), 2U);
  EXPECT_DOUBLE_EQ(ranking[0].speedup, 2);  // Of 0.5 and 8.
  EXPECT_THAT(DrawResults(Example(), "text"), HasSubstr("random: plain from size 10, then =<img"));
}

TEST(Standings, DoNotChainTies) {
  RacedProblem problem = {"p", "kernel", "item", 0, "a", {{"a"}, {"noisy"}, {"half"}}};
  const RaceResult race = {
      "random",
      1,
      {{std::vector(8, 10.0)}, {{5, 30, 5, 30, 5, 30, 15, 15}}, {std::vector(8, 20.0)}}};
  const std::vector<Standing> standings = Standings(problem, race);
  EXPECT_THAT(
      (std::vector{standings[0].rank.place, standings[1].rank.place, standings[2].rank.place}),
      ElementsAre(1, 1, 3));
  problem.comparisons = 3;  // Eight rounds are then too few to tell anything apart.
  EXPECT_EQ(Standings(problem, race)[2].rank.place, 1U);
}

TEST(Report, SaysWhenOnlyStartUpWasMeasured) {
  Results results = Example();
  EXPECT_THAT(DrawResults(results, "text"), Not(HasSubstr("start-up")));
  for (RaceResult& race : results.problems[0].races) {
    for (Samples& samples : race.samples) samples.startup_nanoseconds = 70;
  }
  EXPECT_THAT(DrawResults(results, "text"),
              AllOf(HasSubstr("start-up is all that was measured"), Not(HasSubstr("Fastest")),
                    Not(HasSubstr("In the lead"))));
}

TEST(Report, NeverRanksAFailedVariant) {
  Results results = Example();
  results.problems[0].variants[1].failure = "crashed";
  const RacedProblem& problem = results.problems[0];
  for (const Lead& lead : Leads(problem))
    EXPECT_THAT(lead.names, Not(::testing::Contains(problem.variants[1].name)));
  EXPECT_THAT(DrawResults(results, "text"), Not(HasSubstr("Fastest overall: =<img")));
}

TEST(Report, DrawsEachWorkloadOnceInAnyOrderOfRaces) {
  Results results = Example();
  std::vector<RaceResult>& races = results.problems[0].races;
  races = {races[1], races[1], races[0], races[0]};
  races[1].workload = races[3].workload = "other";
  EXPECT_THAT(DrawResults(results, "text"), HasSubstr("other: plain from size 10, then =<img"));
  EXPECT_EQ(Matches(DrawResults(results, "html"), "(<svg)").size(), 4U);
}

TEST(Plot, GivesTheSlowestTheShortestBarAndLeavesTheHopelessOffTheScale) {
  const auto timed = [](double nanoseconds) { return Samples{std::vector(8, nanoseconds)}; };
  RacedProblem problem = {"p", "kernel", "item", 0, "b", {{"a"}, {"b"}, {"hopeless"}}};
  for (const uint64_t size : {10U, 100U})
    problem.races.push_back({"random", size, {timed(10), timed(20), timed(1e6)}});
  EXPECT_THAT(Matches(SpeedupPlot(problem, problem.races[0]), R"re(L(\d+)[^/]*width="18")re"),
              ElementsAre("340", "240", "141"));
  const std::string plot = TimePlot(problem, Sweeps(problem)[0]);
  EXPECT_THAT(Matches(plot, ">([^<]* ns)<"), ElementsAre("10 ns", "15 ns", "20 ns"));
  EXPECT_THAT(plot, HasSubstr("off the scale"));
}

TEST(Report, ShowsSkipsAndFailuresInEveryFormat) {
  for (const char* format : {"text", "markdown", "csv", "html"}) {
    EXPECT_THAT(DrawResults(Example(), format),
                AllOf(HasSubstr("skipped: past its work cap"), HasSubstr("skipped: wrong")));
  }
}

TEST(Report, KeepsNamesAsText) {
  Results results = Example();
  results.context.machine.cpu = "\x1B[31m\n# [a](http://b)";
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
