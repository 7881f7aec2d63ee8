#include <regex>

#include "algorace/decide/leads.h"
#include "algorace/measure/rounds.h"
#include "algorace/os/files.h"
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

Side Timed(std::vector<double> times) {
  Side side;
  side.At(Metric::kTime) = std::move(times);
  return side;
}

TEST(Standings, RankByPairedRatiosAndTieWhatTheyCannotSeparate) {
  const RaceResult problem = Example().races[0];
  std::vector<std::tuple<size_t, size_t, bool>> places;
  for (const Standing& standing : Standings(problem, problem.heats[0])) {
    places.emplace_back(standing.entrant, standing.place, standing.tied);
  }
  EXPECT_EQ(places, (decltype(places){
                        {0, 1, false}, {1, 2, true}, {2, 2, true}, {3, 0, false}, {4, 0, false}}));
  const Estimate speedup = *Standings(problem, problem.heats[0])[1].speedup;
  EXPECT_EQ(std::pair(speedup.low, speedup.high), std::pair(0.5, 0.5));  // The drift cancels.
}

TEST(Standings, AverageOnlyOverSharedRacesAndSayWhereTheLeadChanges) {
  const RaceResult problem = Example().races[0];
  const std::vector<Overall> ranking = OverallRanking(problem);
  ASSERT_EQ(ranking.size(), 2U);
  EXPECT_DOUBLE_EQ(ranking[0].speedup, 2);  // Of 0.5 and 8.
  EXPECT_THAT(DrawResults(Example(), "text"), HasSubstr("random: plain from size 10, then =<img"));
}

TEST(Standings, DoNotChainTies) {
  RaceResult problem = {"p", "kernel", "item", 0, "a", {{"a"}, {"noisy"}, {"half"}}};
  const Heat heat = {"random",
                     1,
                     {Timed(std::vector(8, 10.0)), Timed({5, 30, 5, 30, 5, 30, 15, 15}),
                      Timed(std::vector(8, 20.0))}};
  const std::vector<Standing> standings = Standings(problem, heat);
  EXPECT_THAT((std::vector{standings[0].place, standings[1].place, standings[2].place}),
              ElementsAre(1, 1, 3));
  problem.comparisons = 3;  // Eight rounds are then too few to tell anything apart.
  EXPECT_EQ(Standings(problem, heat)[2].place, 1U);
}

// The machine is slow in every other round. `lucky` has the lowest median, and loses most rounds.
TEST(Standings, AgreeWithTheSpeedUpsInAStoredFile) {
  Results results = Example();
  results.races = {{"p", "kernel", "item", 0, "plain", {{"plain"}, {"lucky"}, {"quick"}}}};
  results.races[0].heats = {
      {"random",
       1,
       {Timed({10, 20, 10, 20, 10, 20, 10, 20, 20}), Timed({11, 22, 11, 22, 11, 22, 11, 22, 11}),
        Timed({9, 18, 9, 18, 9, 18, 9, 18, 18})}}};
  const std::string csv = DrawResults(ParseResults(FormatResults(results), "file"), "csv");
  EXPECT_THAT(Matches(csv, R"(,(\w+,plain,\d),)"),
              ElementsAre("quick,plain,1", "plain,plain,2", "lucky,plain,2"));
}

TEST(Standings, GetWholePeriodsOfRoundsAndBoundedIntervals) {
  for (const uint64_t comparisons : {1U, 15U, 1000U}) {
    for (size_t count = 1; count <= 7; ++count) {
      RaceResult race = {.name = "", .kind = "", .item = "", .comparisons = comparisons};
      SampleTable table(count);
      while (MoreRounds(race, table)) table[0].At(Metric::kRoundSeconds).push_back(1000);
      const Side side = Timed(table[0].Of(Metric::kRoundSeconds));
      EXPECT_EQ(side.Of(Metric::kTime).size() % Period(count), 0U);
      EXPECT_TRUE(Speedup(race, side, side).bounded());
    }
  }
}

TEST(Report, SaysWhenOnlyStartUpWasMeasured) {
  Results results = Example();
  EXPECT_THAT(DrawResults(results, "text"), Not(HasSubstr("start-up")));
  for (Heat& heat : results.races[0].heats) {
    for (Side& side : heat.table) side.At(Metric::kStartupTime) = {70};
  }
  EXPECT_THAT(DrawResults(results, "text"),
              AllOf(HasSubstr("start-up is all that was measured"), Not(HasSubstr("Fastest")),
                    Not(HasSubstr("In the lead"))));
}

TEST(Report, NeverRanksAFailedVariant) {
  Results results = Example();
  results.races[0].entrants[1].failure = "crashed";
  const RaceResult& problem = results.races[0];
  for (const Lead& lead : Leads(problem, Sweeps(problem)[0]))
    EXPECT_FALSE(lead.leaders.contains(1));
  EXPECT_THAT(DrawResults(results, "text"), Not(HasSubstr("Fastest overall: =<img")));
}

TEST(Report, DrawsEachWorkloadOnceInAnyOrderOfRaces) {
  Results results = Example();
  std::vector<Heat>& races = results.races[0].heats;
  races = {races[1], races[1], races[0], races[0]};
  races[1].workload = races[3].workload = "other";
  EXPECT_THAT(DrawResults(results, "text"), HasSubstr("other: plain from size 10, then =<img"));
  EXPECT_EQ(Matches(DrawResults(results, "html"), "(<svg)").size(), 4U);
}

TEST(Plot, GivesTheSlowestTheShortestBarAndLeavesTheHopelessOffTheScale) {
  const auto timed = [](double nanoseconds) { return Timed(std::vector(8, nanoseconds)); };
  RaceResult problem = {"p", "kernel", "item", 0, "b", {{"a"}, {"b"}, {"hopeless"}}};
  for (const uint64_t size : {10U, 100U})
    problem.heats.push_back({"random", size, {timed(10), timed(20), timed(1e6)}});
  EXPECT_THAT(Matches(SpeedupPlot(problem, problem.heats[0]), R"re(L(\d+)[^/]*width="12")re"),
              ElementsAre("340", "174", "9"));
  const std::string plot = TimePlot(problem, Sweeps(problem)[0]);
  EXPECT_THAT(Matches(plot, ">([^<]* ns)<"), ElementsAre("10 ns", "15 ns", "20 ns"));
  EXPECT_THAT(plot, HasSubstr("off the scale"));
}

TEST(Report, ShowsSkipsAndFailuresInEveryFormat) {
  for (const char* format : {"text", "markdown", "csv", "html"}) {
    EXPECT_THAT(DrawResults(Example(), format),
                AllOf(HasSubstr("skipped: past its work cap"), HasSubstr("failed: wrong answer")));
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
