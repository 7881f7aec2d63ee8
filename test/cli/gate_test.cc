#include "gate.h"
#include <fstream>
#include "algorace/decide/verdict_file.h"
#include "nlohmann/json.hpp"

namespace algorace {
namespace {

TEST_F(Gate, PassesSameFasterAndNewBenchmarksWhateverTheirNames) {
  const std::string odd = "'f<a[2]>(*x+)|{1}^$.\\?'=10 ";
  EXPECT_THAT(Live(0, odd + "b=20 c=crash", odd + "b=10 c=10 d=10"),
              StartsWith("PASS: 1 faster, 1 repaired, 1 new, 1 unchanged"));
}

TEST_F(Gate, ListsSlowdownsWorstFirst) {
  const std::string said = Live(1, "a=10 b=10", "a=11 b=20", "--format markdown");
  EXPECT_THAT(said, AllOf(StartsWith("### FAIL: 2 slower"), HasSubstr("| 2.000 | 2.000–2.000 |")));
  EXPECT_LT(said.find("| b/"), said.find("| a/"));
  Live(0, "a=10", "a=11", "--threshold 15");
}

TEST_F(Gate, TellsNamesakesApart) {
  EXPECT_THAT(Live(1, "a=10 a=10", "a=10 a=20"), HasSubstr("a/manual_time #2  slower"));
}

TEST_F(Gate, NamesWhatFailsOrGoesMissingInHead) {
  const std::string base = "a=1 b=1 c=1 d=1 e=1";
  EXPECT_THAT(
      Live(1, base, "a=crash b=hang c=error d=quit f=crash", "--timeout 2"),
      AllOf(StartsWith("FAIL: 5 failed, 1 missing"), HasSubstr("crashed"), HasSubstr("timed out"),
            HasSubstr("wrong <b>answer"), HasSubstr("ended early")));
}

TEST_F(Gate, AcceptsSlowdownsAndRemovalsButNoFailure) {
  EXPECT_THAT(Live(0, "a=10 b=10", "a=20", "--accept ^a/ --accept ^b/"),
              StartsWith("PASS: 1 missing (accepted), 1 slower (accepted)"));
  Live(1, "a=10", "a=error", "--accept .");
}

TEST_F(Gate, FiltersShardsAndPassesArgumentsOn) {
  Live(0, "a=10 b=10", "a=10 b=20", "--filter ^a");
  Live(0, "a=10 b=10", "a=10 b=20", "--shard 1/2");
  Live(1, "a=10 b=10", "a=10 b=20", "--shard 2/2");
  Live(2, "a=10 b=10", "a=10 b=20", "--shard 3/2");
  EXPECT_THAT(Live(0, "", "", "--format json -- z=10"), HasSubstr(R"("name": "z/manual_time")"));
  EXPECT_THAT(Live(2, "a=10", "b=10"),
              AllOf(HasSubstr("no benchmark in common"), HasSubstr("a/manual_time"),
                    HasSubstr("b/manual_time")));
}

TEST_F(Gate, WarmsUp) { Live(0, "a=10", "a=cold"); }

TEST_F(Gate, ReachesACostThatComesNowAndThen) {
  EXPECT_THAT(Live(1, "a=10", "a=compacts"),
              HasSubstr("by runs of full length; short ones gave 1.000"));
}

TEST_F(Gate, SeesASlowdownInAMinorityOfRuns) {
  EXPECT_THAT(Live(1, "a=10", "a=moody"), HasSubstr("HEAD was far slower in"));
}

TEST_F(Gate, RepeatsARunOfBaseThatFails) {
  EXPECT_THAT(Live(1, "a=flaky", "a=20"),
              AllOf(StartsWith("FAIL: 1 slower"), HasSubstr("try again")));
  EXPECT_THAT(Live(3, "a=tires", "a=10", "$(rm turns)"), HasSubstr("BASE ran at first"));
  Live(1, "a=10", "a=flaky");
}

TEST_F(Gate, NeverPassesWhenNothingWasCompared) {
  EXPECT_THAT(Live(3, "a=error", "a=10 b=10", "--allow-inconclusive --accept ."),
              StartsWith("INCONCLUSIVE: 1 repaired, 1 new (threshold 3%); nothing was compared"));
  Live(3, "b=10", "a=10 b=10", "--shard 2/2");
  EXPECT_THAT(Live(1, "a=crash", "a=error"),
              AllOf(HasSubstr("both sides failed"), HasSubstr("BASE crashed")));
}

TEST_F(Gate, FindsEveryNameWhateverIsPrintedAroundTheList) {
  EXPECT_THAT(Live(1, "'@say=v1\nloading... ' a=10 b=10", "'@say=a/manual_time\nv2: b' a=20 b=10"),
              StartsWith("FAIL: 1 slower, 1 unchanged ("));
  EXPECT_THAT(Live(1, "'@say=\x1B[0m' a=10", "a=20"), StartsWith("FAIL: 1 slower ("));
  Live(3, "'a\nb=10' c=10", "'a\nb=20' c=10");
}

TEST_F(Gate, IgnoresTheCallersBenchmarkVariables) {
  Script("a=10 \"$BENCHMARK_OWN=10\"", "a=10 b=20");
  EXPECT_THAT(Expect(1,
                     "echo kept >mine; BENCHMARK_OWN=b BENCHMARK_FILTER=^a BENCHMARK_OUT=mine "
                     "BENCHMARK_LIST_TESTS=true BENCHMARK_FORMAT=csv algorace gate base head "
                     "--explain 0 -- --benchmark_out=mine"),
              StartsWith("FAIL: 1 slower, 1 unchanged"));
  EXPECT_EQ(Expect(0, "cat mine"), "kept\n");
}

TEST_F(Gate, TakesSuitesOfUnusualMake) {
  for (const std::string make : {"@reporter", "@grouping", "'caf\xE9=10'"}) {
    EXPECT_THAT(Live(1, make + " a=10", make + " a=20"),
                AllOf(StartsWith("FAIL: 1 slower"), HasSubstr(" 2.000 ")))
        << make;
  }
  Live(0, "a=10 a=20", "a=10 a=20",
       "-- --benchmark_enable_random_interleaving --benchmark_repetitions=2");
  EXPECT_THAT(Live(0, "@family", "@family"),
              AllOf(StartsWith("PASS: 1 skipped-on-both, 2 unchanged"), HasSubstr("too small"),
                    Not(HasSubstr("crashed"))));
}

TEST_F(Gate, TakesTheSameErrorOnBothSidesForASkip) {
  EXPECT_THAT(
      Live(0, "a=error b=10", "a=error b=10"),
      AllOf(StartsWith("PASS: 1 skipped-on-both, 1 unchanged"), HasSubstr("wrong <b>answer")));
  Live(3, "a=error", "a=error", "--allow-inconclusive");
  EXPECT_THAT(Live(1, "a=unsupported b=10", "a=error b=10"), HasSubstr("both sides failed"));
  EXPECT_THAT(Live(1, "a=tires b=10", "a=tires b=10"), StartsWith("FAIL: 1 failed"));
}

TEST_F(Gate, PutsTheUsersArgumentsFirst) {
  Write("base", "#!/bin/sh\n[ \"$1\" = a=10 ] && exec scripted_suite \"$@\"\n");
  EXPECT_THAT(
      Expect(0, "chmod +x base; cp base head; echo >>head; algorace gate base head -- a=10"),
      StartsWith("PASS: 1 unchanged"));
}

TEST_F(Gate, BlamesNoSideForTheTemporaryFolder) {
  Script("a=10", "a=10");
  EXPECT_THAT(Expect(2, "TMPDIR=/nowhere algorace gate base head"), HasSubstr("/nowhere"));
  EXPECT_THAT(Expect(2,
                     "mkdir full; ulimit -f 100; TMPDIR=full algorace gate base head -- "
                     "--benchmark_context=a=$(printf %060000d 0)"),
              HasSubstr("/full: File too large"));
  Expect(0, "TMPDIR= algorace gate base head");
}

TEST_F(Gate, WarnsOfFunctionsThatAreNotAligned) {
  const std::string flags = " --explain 0 -- a=10";
  EXPECT_THAT(
      Expect(0, "algorace gate " BIN_FOLDER "/scripted_suite " BIN_FOLDER "/loose_suite" + flags),
      HasSubstr("functions of HEAD are not aligned"));
}

TEST_F(Gate, TimesASanitizedSuiteOnOneCoreAndDoesNotCountIt) {
  const std::string build = "c++ -std=c++20 -fsanitize=address " TEST_FOLDER
                            "/fixtures/scripted_suite.cc -o base -lbenchmark -pthread";
  if (Sh(build + " && ./base a=10 --benchmark_min_time=0.001").failure)
    GTEST_SKIP() << "needs AddressSanitizer";
  const std::string gate = "algorace gate base head --threshold 5000 ";
  const std::string words = " -- a=plain:10 --benchmark_min_time=0.001";
  EXPECT_THAT(Expect(0, "cp base head; echo >>head; " + gate + words),
              HasSubstr("is built with a sanitizer"));
  EXPECT_EQ(Expect(0, "cat cores-plain"), "1");
  Expect(0, "LSAN_OPTIONS=detect_leaks=1 " + gate + words);
  EXPECT_EQ(Expect(0, "cat cores-plain"), "1");
  EXPECT_THAT(Expect(0, "algorace rank base -- a=10 b=20"), HasSubstr("is built with a sanitizer"));
  if (CanCount()) {
    EXPECT_THAT(Expect(2, gate + "--metric both" + words),
                HasSubstr("since it is built with a sanitizer"));
  }
}

TEST_F(Gate, TakesNoFailureUnderValgrindForOneOfAPlainRun) {
  Script("a=10 b=10", "a=10 b=20");
  Write("valgrind", "#!/bin/sh\ncase $* in *--version*|*--help*) ;; *) exit 1; esac\n");
  EXPECT_THAT(
      Expect(1, "chmod +x valgrind; PATH=$PWD:$PATH algorace gate base head"),
      AllOf(HasSubstr("exited with status 1"), Not(HasSubstr("not compared in one process"))));
}

// The thresholds of the next four are far beyond any noise.
TEST_F(Gate, PinsOnlyWhatHasOneThread) {
  const std::string both = "a=plain:10 b=prepares:10";
  Live(0, both, both, "--threshold 5000 -- --benchmark_min_time=0.001");
  EXPECT_EQ(Expect(0, "cat cores-plain"), "1");
  EXPECT_EQ(Expect(0, "cat cores-prepares; echo"), Expect(0, "nproc"));
}

TEST_F(Gate, TimesInTurnsWhatCannotRunTwiceAtOnce) {
  Live(0, "a=locks:10", "a=locks:10", "--threshold 5000 -- --benchmark_min_time=0.00001");
}

TEST_F(Gate, DoesNotTakeARareCrashForAClashOfTheSides) {
  Live(1, "a=plain:10", "a=stumbles:10", "--threshold 5000 -- --benchmark_min_time=0.001");
}

// A sleep of 20 ms is several hundred times the work. The threshold of 50 times is beyond any
// noise.
TEST_F(Gate, JudgesAWaitOrAThreadByRealTime) {
  const std::string flags = "--threshold 5000 -- --benchmark_min_time=0.0001";
  for (const std::string head : {"a=sleeps:300", "a=delegates:300"}) {
    EXPECT_THAT(Live(1, "a=plain:300", head, flags),
                AllOf(StartsWith("FAIL: 1 slower"), HasSubstr("Real time")))
        << head;
  }
  EXPECT_THAT(Live(0, "a=plain:300", "a=naps:300", flags), StartsWith("PASS: 1 unchanged"));
}

TEST_F(Gate, GivesEachProcessItsOwnHeapAndStack) {
  if (Sh("setarch -R true").failure) GTEST_SKIP() << "needs the right to fix addresses";
  Script("a=places:10", "a=places:10");
  Expect(0, "setarch -R algorace gate base head --threshold 5000 -- --benchmark_min_time=0.001");
  for (const std::string column : {"1", "2"})
    EXPECT_GT(std::stoi(Expect(0, "cut -d' ' -f" + column + " places | sort -u | wc -l")), 25);
}

TEST_F(Gate, KeepsTheLibraryFromFixingItsAddresses) {
  if (Sh("setarch -R true").failure) GTEST_SKIP() << "needs the right to fix addresses";
  Script("a=places:10", "a=places:10");
  EXPECT_THAT(
      Expect(0, "REENTER= algorace gate base head --threshold 5000 -- --benchmark_min_time=0.001"),
      Not(HasSubstr("not randomised")));
  EXPECT_EQ(Expect(0, "cat cores-places"), "1");
  EXPECT_GT(std::stoi(Expect(0, "cut -d' ' -f3 places | sort -u | wc -l")), 25);
}

TEST_F(Gate, SeesWhetherTheSidesHaveTheSameAddresses) {
  if (Sh("setarch -R true").failure) GTEST_SKIP() << "needs the right to fix addresses";
  Script("a=plain:10", "a=plain:10");
  EXPECT_THAT(
      Expect(0,
             "setarch -R algorace gate base head --threshold 5000 -- --benchmark_min_time=0.001"),
      HasSubstr("its addresses are not randomised"));
}

TEST_F(Gate, SeesWhatHappensOnlyAfterAnotherBenchmark) {
  EXPECT_THAT(Live(1, "a=10 b=10", "a=10 b=after"), AllOf(StartsWith("FAIL: 1 slower, 1 unchanged"),
                                                          HasSubstr("after other benchmarks")));
  EXPECT_THAT(Live(1, "a=10 b=10", "a=10 b=after-crashes"), HasSubstr("in one process"));
  EXPECT_THAT(Live(0, "a=10 b=after-crashes", "a=10 b=10"),
              HasSubstr("not compared in one process"));
  Live(0, "a=10 b=after", "a=10 b=after");
}

TEST_F(Gate, PaysForAMinTimeOnlyInFullLengthRuns) {
  // Each process logs its most iterations. A full-length run has fifty times as many as a short
  // one.
  const std::string said =
      Live(1, "a=insists:100 b=insists:101", "a=insists:300 b=insists:301", "--out out");
  EXPECT_THAT(said, HasSubstr("a/min_time:0.500  slower"));
  const auto logged = [&](const std::string& name) {
    std::vector<double> iterations;
    std::ifstream log(folder.path() / name);
    for (double count = 0; log >> count;) iterations.push_back(count);
    return iterations;
  };
  const double full_length = std::ranges::max(logged("iterations"));
  EXPECT_LT(Median(logged("iterations")), full_length / 10);
  // Both look slower by themselves, so each side runs them in one process only once.
  EXPECT_THAT(logged("iterations-together"),
              AllOf(::testing::SizeIs(4), ::testing::Each(::testing::Lt(full_length / 10))));
  const Change time =
      *VerdictFrom(nlohmann::json::parse(ReadText(folder.path() / "out/verdict.json")), "")
           ->findings[0]
           .time;
  EXPECT_LT(std::abs(std::log(time.base / time.raw_full_length.base.at(0))), std::log(5));
}

TEST_F(Gate, StopsAtItsBudgetAndSaysOnceWhatItNeeds) {
  const std::string said =
      Live(3, "a=hang b=10 c=10", "a=10 b=10 c=10", "--budget 0.5 --timeout 999");
  EXPECT_THAT(said, AllOf(StartsWith("INCONCLUSIVE: 3 inconclusive"), HasSubstr("not reached"),
                          HasSubstr("needs about --budget")));
  EXPECT_EQ(said.find("--budget"), said.rfind("--budget"));
}

TEST_F(Gate, PrintsWhatItHasDecidedWhenInterrupted) {
  Script("a=10 b=10", "a=20 b=10");
  Write("head",
        "#!/bin/sh\ncase $* in *=^b*e-6*) [ -e seen ] && kill -TERM $PPID; : >seen; esac\n"
        "exec scripted_suite a=20 b=10 \"$@\"\n");
  EXPECT_THAT(Expect(143, "chmod +x head; algorace gate base head --out out; exit $?"),
              AllOf(StartsWith("FAIL: 1 slower, 1 inconclusive"), HasSubstr("interrupted")));
  Expect(1, "algorace report out");
}

TEST_F(Gate, TakesAThresholdForSomeBenchmarks) {
  EXPECT_THAT(Live(1, "a=10 b=10 x=y=10", "a=12 b=12 x=y=12",
                   "--threshold .=1 --threshold '^(a|x=y)=25' --threshold 50"),
              AllOf(StartsWith("FAIL: 1 slower, 2 unchanged (threshold 50%)"), HasSubstr("25%")));
  for (const std::string bad : {"a=", "a=-1", "nan", "'(=3'"})
    Live(2, "a=10", "a=10", "--threshold " + bad);
}

TEST_F(Gate, StoresAVerdictThatReportRedraws) {
  const std::string said = Live(1, "a=10 b=10 c=10", "a=20 b=error d=10", "--out out");
  EXPECT_THAT(said, StartsWith(Expect(1, "algorace report out")));
  Expect(0, "algorace report out/verdict.json --format markdown | cmp - out/verdict.md");
  Expect(0, "algorace report out --format html | cmp - out/verdict.html");
  EXPECT_THAT(Expect(1, "algorace report out --format csv"),
              HasSubstr("a/manual_time,slower,false,time,100000,200000,2,2,2,"));
}

}  // namespace
}  // namespace algorace
