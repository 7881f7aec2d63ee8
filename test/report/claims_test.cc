// What a report and a design note may claim, and what they have to leave open.
#include "algorace/report/note.h"
#include "algorace/report/plot.h"
#include "algorace/report/results_report.h"
#include "support.h"

namespace algorace {
namespace {

// Its eight rounds take these times in turn.
Side Taking(const std::vector<double>& times) {
  Side side;
  for (size_t round = 0; round < 8; ++round)
    side.At(Metric::kTime).push_back(times[round % times.size()]);
  return side;
}

const Side kLacking = {{{Failure::kSkipped, 0, "it has no such argument"}}};

// The entrants are a, b and so on, and the sizes 10, 100 and so on.
Results Raced(const std::vector<SampleTable>& tables, const std::string& kind = "kernel") {
  RaceResult race = {"p", kind, "item", 0, "a"};
  for (char name = 'a'; race.entrants.size() < tables[0].size(); ++name)
    race.entrants.push_back({std::string(1, name)});
  for (const SampleTable& table : tables)
    race.heats.push_back({"random", race.heats.empty() ? 10 : 10 * race.heats.back().size, table});
  return {{}, {race}};
}

std::string Text(const Results& results) { return DrawResults(results, "text"); }
std::string Note(const Results& results) { return DrawNote(results, "./p --full").at("note.md"); }

TEST(Claims, PrintNoTieBesideIntervalsThatDoNotOverlap) {
  // An interval of twelve rounds leaves out one wild round. The two have one each, so only the
  // interval of their own ratio includes 1.
  Results results = Raced({{Taking({100}), Taking({50}), Taking({52})}});
  SampleTable& table = results.races[0].heats[0].table;
  for (Side& side : table) side.At(Metric::kTime).resize(12, side.Of(Metric::kTime)[0]);
  table[1].At(Metric::kTime)[0] = 60;
  table[2].At(Metric::kTime)[1] = 40;
  EXPECT_LE(Speedup(results.races[0], table[1], table[2]).low, 1);
  EXPECT_THAT(Text(results), AllOf(Not(HasSubstr("tied")), Not(HasSubstr("=1"))));
}

TEST(Claims, TakeWideIntervalsForNoCrossover) {
  const Results results = Raced({{Taking({10}), Taking({20})},
                                 {Taking({10}), Taking({7, 14})},
                                 {Taking({10}), Taking({20})}});
  EXPECT_THAT(Text(results),
              HasSubstr("random: a from size 10. At size 100, the intervals are too"));
  EXPECT_THAT(Note(results), AllOf(HasSubstr("use a from size 10 to 1000. At size 100"),
                                   Not(HasSubstr("The crossover"))));
  EXPECT_THAT(
      Note(Raced({{Taking({10}), Taking({20})},
                  {Taking({10}), Taking({7, 14})},
                  {Taking({10}), Taking({5})}})),
      HasSubstr("use a at size 10; b at size 1000. The crossover to b lies between 10 and"));
}

TEST(Claims, SayWhenTheMachineWasTooBusyAndStoreThat) {
  const auto starved = [](double time) {
    Side side = Taking({time});
    side.At(Metric::kLeastTime) = std::vector(8, time / 2);
    return side;
  };
  const Results results = ParseResults(
      FormatResults(Raced({{Taking({10}), starved(100)}, {Taking({10}), starved(11)}})), "file");
  EXPECT_THAT(Text(results),
              AllOf(StartsWith("The machine was too busy"), HasSubstr("0.909–1.82")));
  EXPECT_THAT(Note(results), HasSubstr("use a at size 10. At size 100, the machine was too busy"));
}

TEST(Claims, LetNoFamilyLeadAloneOrWinOverOneThatItNeverMet) {
  const std::string alone =
      Text(Raced({{Taking({10}), Taking({20})}, {kLacking, Taking({20})}}, "suite"));
  EXPECT_THAT(alone, AllOf(StartsWith("Fastest overall: a"), HasSubstr("random: a from size 10."),
                           HasSubstr("--group")));
  EXPECT_THAT(
      Text(Raced({{Taking({10}), Taking({20}), kLacking}, {kLacking, kLacking, Taking({1})}},
                 "suite")),
      StartsWith("No contest for p overall, since some families have no arguments in"));
}

TEST(Claims, CrownNoBenchmarkThatIsAsQuickAsAnEmptyLoop) {
  EXPECT_THAT(Text(Raced({{Taking({10}), Taking({0.3})}}, "suite")), StartsWith("No winner for p"));
  EXPECT_THAT(Text(Raced({{Taking({10}), Taking({0.6})}}, "suite")), StartsWith("Fastest"));
  EXPECT_THAT(Text(Raced({{Taking({500}), Taking({2})}}, "suite")), StartsWith("No winner for p"));
  EXPECT_THAT(Text(Raced({{Taking({500}), Taking({3})}}, "suite")), StartsWith("Fastest"));
}

TEST(Claims, GiveNoWorstOrderThatWasNotFoundAndRepeatAWorseDeclaration) {
  Results results = Raced({{Taking({10}), Taking({20})}});
  Series linear = {"random"};
  for (uint64_t size = 4; size <= 4096; size *= 2) {
    linear.sizes.push_back(size);
    linear.amounts.push_back(50 * static_cast<double>(size));
  }
  Entrant& winner = results.races[0].entrants[0];
  winner.growth = {{linear}};
  EXPECT_THAT(Note(results), HasSubstr("| 50 n instructions | 4096 | none found |"));
  for (const std::string declared : {"O(n^2) worst; O(n) average", "O(VE)"}) {
    winner.time = declared;
    EXPECT_THAT(Note(results), HasSubstr("use a at size 10. Note that a declares " + declared));
  }
  winner.time = "O(n)";
  EXPECT_THAT(Note(results), Not(HasSubstr("declares")));
}

TEST(Claims, RepeatADeclarationOnlyIfAnotherIsSurelyLower) {
  Results results = Raced({{Taking({10}), Taking({20})}});
  std::vector<Entrant>& entrants = results.races[0].entrants;
  entrants[0].time = "O(n)";
  entrants[1].time = "O(log n)";
  EXPECT_THAT(Note(results), HasSubstr("Note that a declares O(n)"));
  entrants[1].time = "O(n + prizes)";
  EXPECT_THAT(Note(results), Not(HasSubstr("declares")));
}

TEST(Claims, SayWhatWasCheckedWhoseCommitItIsAndHowToRepeatIt) {
  Results results = Raced({{Taking({10})}});
  results.context.commit = "abc";
  results.races[0].summary = "A long story.";
  results.races[0].heats[0].table[0].At(Metric::kBranchMisses) = {1};
  EXPECT_THAT(Note(results),
              AllOf(StartsWith("# p\n\nA long story.\n"), HasSubstr("a had no rival"),
                    HasSubstr("No answer was checked"), HasSubstr("algorace abc"),
                    HasSubstr("Simulated branch misses"), HasSubstr("\n    ./p --full\n")));
  EXPECT_THAT(Text(results), StartsWith("a had no rival, so its answers are unchecked."));
}

TEST(Plots, ShowTheEndsOfLongNames) {
  Results results = Raced(std::vector(2, SampleTable{Taking({10}), Taking({20})}));
  RaceResult& race = results.races[0];
  race.entrants[1].name = std::string(60, 'x') + " the end";
  EXPECT_THAT(TimePlot(race, Sweeps(race)[0]), HasSubstr("the end<"));
  EXPECT_THAT(SpeedupPlot(race, race.heats[0]), HasSubstr("the end<"));
}

}  // namespace
}  // namespace algorace
