#include "algorace/cli/sizes.h"
#include "algorace/decide/results.h"
#include "shell.h"

namespace algorace {
namespace {

class OwnRace : public Shell {
 protected:
  Results Stored() const { return ParseResults(ReadText(folder.path() / "out/results.json"), ""); }

  // The fault is named with its input by `verify` and by `compare`, which still ranks the others.
  void ExpectFault(const std::string& fault, const std::string& cause,
                   const std::string& flags = "") {
    const std::string run = "export FAULT=" + fault + "; ";
    const std::string said = Expect(1, run + "faulty_race verify" + flags);
    EXPECT_THAT(said, AllOf(StartsWith("FAIL sum/faulty: " + cause), HasSubstr("input:    [-"),
                            HasSubstr("ok   sum/first"), HasSubstr("ok   sum/prepared")));
    const size_t repeat = said.find("repeat:") + 7;
    const std::string again =
        Expect(1, run + said.substr(repeat, said.find('\n', repeat) - repeat));
    EXPECT_THAT(again, HasSubstr(said.substr(said.find(" at size "),
                                             said.find("\nok") - said.find(" at size "))));
    Expect(1, run + "faulty_race --out out" + flags);
    ExpectOnlyTheFaultyOneOut(cause);
  }

  void ExpectOnlyTheFaultyOneOut(const std::string& cause) const {
    const RaceResult problem = Stored().races.at(0);
    EXPECT_THAT(problem.entrants[1].failure, StartsWith(cause));
    for (const Heat& heat : problem.heats) {
      EXPECT_TRUE(heat.table[1].Of(Metric::kTime).empty());
      EXPECT_GE(heat.table[0].Of(Metric::kTime).size(), 3U);  // A slow heat settles early.
      EXPECT_EQ(heat.table[2].Of(Metric::kTime).size(), heat.table[0].Of(Metric::kTime).size());
    }
  }
};

TEST_F(OwnRace, RanksOverSizesAndShowsPreparationApart) {
  EXPECT_THAT(Expect(0,
                     "BENCHMARK_REPETITIONS=3 BENCHMARK_OUT=mine faulty_race --full --out out && "
                     "test ! -e mine"),
              AllOf(HasSubstr("random 16 "), HasSubstr("random 100 "),
                    HasSubstr("To prepare, per item"), HasSubstr("Whole prepare")));
  const RaceResult problem = Stored().races.at(0);
  EXPECT_EQ(problem.comparisons, 6U);
  // Three sides are balanced over six rounds, and six comparisons need at least eleven.
  EXPECT_THAT(problem.heats[0].table[0].Of(Metric::kTime).size(), ::testing::AnyOf(12U, 18U));
  EXPECT_FALSE(problem.heats[0].table[0].MedianOf(Metric::kPrepareTime).has_value());
  EXPECT_TRUE(problem.heats[0].table[2].MedianOf(Metric::kPrepareTime).has_value());
}

TEST_F(OwnRace, SaysWhoRemembersAnswers) {
  Expect(0, "RACE=drawn misleading_race --out out");
  EXPECT_THAT(Stored().races[0].heats[0].table[1].note, StartsWith("on fresh inputs only"));
  EXPECT_THAT(
      Expect(0, "RACE=same misleading_race"),
      AllOf(HasSubstr("remember seems to remember its answers"), Not(HasSubstr("stir seems"))));
  EXPECT_THAT(Expect(0, "RACE=threads misleading_race"), Not(HasSubstr("remember")));
}

TEST_F(OwnRace, WeighsWhatPrepareKeepsApartFromItsPeak) {
  if (!CanCount()) GTEST_SKIP();
  Expect(0, "RACE=retained misleading_race --metric memory --out out");
  const SampleTable table = Stored().races[0].heats[0].table;
  EXPECT_NEAR(table[0].MedianOf(Metric::kRetainedBytes).value_or(0), 8 * 256, 24);
  EXPECT_NEAR(table[1].MedianOf(Metric::kRetainedBytes).value_or(0), 4 * 256, 24);
  EXPECT_FALSE(table[2].MedianOf(Metric::kRetainedBytes).has_value());
  EXPECT_NEAR(
      *table[1].MedianOf(Metric::kPrepareCallTime) / *table[1].MedianOf(Metric::kPrepareTime), 256,
      1);
  EXPECT_THAT(Expect(0, "algorace report out --format csv | head -1"),
              ::testing::EndsWith(",memory_order,retained_bytes,value,unit,cause\n"));
}

TEST_F(OwnRace, SaysWhatTheOverallFigureLeavesOut) {
  EXPECT_THAT(
      Expect(0,
             "FAULT=quadratic faulty_race --size 16 --size 1M --timeout 1 --baseline faulty "
             "--skip-pattern all"),
      AllOf(HasSubstr("covers only the 1 of 2 inputs that rank faulty"),
            Not(HasSubstr("every size"))));
}

TEST_F(OwnRace, PrintsTheSmallestFailureSoFarOnAnInterrupt) {
  EXPECT_THAT(Expect(143, "FAULT=interrupt sh -c 'US=$$ exec faulty_race verify'; exit $?"),
              AllOf(StartsWith("faulty: wrong answer"), HasSubstr("input:    [-")));
}

TEST_F(OwnRace, NamesAWrongAnswer) {
  ExpectFault("wrong", "wrong answer, against first (shrunk from random at size 13,");
}
TEST_F(OwnRace, NamesACrash) { ExpectFault("crash", "crashed (Killed) (on random at size 13,"); }
TEST_F(OwnRace, NamesAnExit) { ExpectFault("exit", "exited with status 0"); }
TEST_F(OwnRace, NamesAnException) { ExpectFault("throw", "threw std::out_of_range: \"unlucky\""); }
TEST_F(OwnRace, NamesAHang) { ExpectFault("hang", "hung", " --timeout 1"); }
TEST_F(OwnRace, NamesWhatAllocatesWithoutBound) {
  ExpectFault("grow", "went over the memory limit", " --memory-limit 200");
}
TEST_F(OwnRace, NamesWhoDidTheDamageAndNotWhoMetIt) { ExpectFault("damage", "crashed (Aborted)"); }

TEST_F(OwnRace, FailsOnAHangDuringTiming) {
  Expect(1, "FAULT=hang-when-timed faulty_race --timeout 1 --out out");
  ExpectOnlyTheFaultyOneOut("hung");
}

TEST_F(OwnRace, GoesOnWithoutItsReference) {
  EXPECT_THAT(Expect(1, "FAULT=reference faulty_race --variant faulty --baseline faulty"),
              AllOf(HasSubstr("first: crashed"), HasSubstr("unchecked")));
}

TEST_F(OwnRace, BlamesNoVariantForItsGenerator) {
  EXPECT_THAT(Expect(2, "FAULT=generator faulty_race"),
              HasSubstr("at size 13, the generator of \"random\" crashed"));
}

TEST_F(OwnRace, DropsWhatWouldTakeTooLongOrBeTooLarge) {
  EXPECT_THAT(Expect(0, "FAULT=quadratic faulty_race --size 1M --skip-pattern all --out out"),
              HasSubstr("skipped: too slow"));
  EXPECT_FALSE(Stored().races[0].heats[0].table[0].Of(Metric::kTime).empty());
  EXPECT_THAT(Expect(0, "FAULT=square faulty_race --size 4 --size 1M --skip-pattern all"),
              HasSubstr(": generating one input would take"));
}

TEST_F(OwnRace, IsNoSuccessIfNothingWasMeasured) {
  EXPECT_THAT(Expect(2, "FAULT=square faulty_race --size 1M --skip-pattern all"),
              HasSubstr("nothing was measured"));
}

TEST_F(OwnRace, UsesTheWallClockForThreads) {
  EXPECT_THAT(Expect(0, "FAULT=threads faulty_race --size 2"), HasSubstr("wall clock"));
}

TEST_F(OwnRace, IsAlsoAGoogleBenchmarkExecutable) {
  EXPECT_EQ(Expect(0, "faulty_race --benchmark_list_tests --size=7"),
            "sum/first/random/7\nsum/faulty/random/7\nsum/prepared/random/7\n");
  EXPECT_THAT(Expect(0, "FAULT=quadratic faulty_race --benchmark_list_tests --size=1M"),
              HasSubstr("skipped sum/faulty/random/1048576: too slow"));
  EXPECT_THAT(Expect(1, "FAULT=wrong faulty_race --benchmark_filter=faulty --size=13"),
              HasSubstr("wrong answer"));
  EXPECT_THAT(Expect(0,
                     "cp $(command -v faulty_race) head && echo >>head && "
                     "algorace gate $(command -v faulty_race) head "
                     "--filter first/random/16 --threshold 900 --budget 999"),
              StartsWith("PASS"));
}

TEST_F(OwnRace, ReportsItsOwnFlagsAndNotTheLibrarys) {
  EXPECT_THAT(Expect(0, "faulty_race --size 1 --out out"), HasSubstr("its times mean little"));
  EXPECT_THAT(Stored().context.flags, StartsWith("-O0 "));
}

class RaceCommand : public OwnRace {
 protected:
  void WriteRace(const std::string& variants) const {
    Write("my race.cc",
          "#include <algorace/race.h>\nint main(int argc, char** argv) {\n"
          "algorace::Race race(\"p\", [](size_t n, algorace::Random&) { return std::string(n, "
          "'x'); });\n" +
              variants + "; return race.Main(argc, argv); }");
  }

  std::string Race(int status, const std::string& flags) const {
#ifdef ALGORACE_SANITIZED
    return Expect(status, "algorace race 'my race.cc' " + flags + " -fsanitize=address,undefined");
#else
    return Expect(status, "algorace race 'my race.cc' " + flags);
#endif
  }
};

TEST_F(RaceCommand, RacesEachVariantUnderEachToolchain) {
  WriteRace(R"(race.Add("a", [](const auto& s) { return s.size(); });
               race.Add("b", [](const auto& s) { return s.size() + OFF * ON; }))");
  const std::string said =
      Race(1, "--cxx 'c++ -O1 -DOFF=0' --cxx 'c++ -O0 -DOFF=1' --size 1e1 --out out -- -DON=1");
  EXPECT_THAT(said,
              AllOf(StartsWith("Failed: b [c++ -O0 -DOFF=1]."), HasSubstr("its times mean little"),
                    HasSubstr("algorace race 'my race.cc' --cxx 'c++ -O0 -DOFF=1' --variant b "
                              "--size 1 --seed 1 -- '-DON=1'")));
  const RaceResult problem = Stored().races.at(0);
  EXPECT_EQ(problem.baseline, "a [c++ -O1 -DOFF=0]");
  EXPECT_THAT(problem.entrants.at(1).flags,
              AllOf(HasSubstr("-O1"), HasSubstr("-falign-functions=64")));
  EXPECT_EQ(problem.heats.at(0).table.at(2).Of(Metric::kTime).size(),
            problem.heats[0].table[1].Of(Metric::kTime).size());
}

TEST_F(RaceCommand, NamesWhatItLinksThatMayBeUnoptimised) {
  WriteRace(R"(race.Add("a", [](const auto& s) { return s.size(); }))");
  Write("part.cc",
        "static int Part() { return 1; } int (*const kPart)() = Part; namespace { int x = kPart(); "
        "}");
  Expect(
      0,
      "c++ -c part.cc -o bare.o && c++ -c -g part.cc -o debug.o && c++ -c -O2 -g part.cc -o good.o"
      " && c++ -c -O0 -O3 -frecord-gcc-switches part.cc -o recorded.o"
      " && ar rc libgood.a good.o recorded.o && ar rc libmixed.a good.o bare.o");
  const std::string said =
      Race(0, "--size 1 --cxx 'c++ -O0' -- debug.o recorded.o -L. -lgood -Wl,-l,mixed -lm");
  EXPECT_THAT(said, AllOf(HasSubstr("debug.o is not known to be optimised"),
                          HasSubstr("./libmixed.a is not known"), Not(HasSubstr("libgood")),
                          Not(HasSubstr("recorded.o is")), Not(HasSubstr("libm."))));
}

TEST_F(RaceCommand, ShowsWhatTheCompilerSays) {
  WriteRace(R"(race.Add("a", [](std::string s) { s.clear(); }))");
  EXPECT_THAT(Race(2, "-- -fsyntax-only"),
              AllOf(HasSubstr("my race.cc:4"), HasSubstr("gives no answer")));
}

TEST_F(RaceCommand, RefusesWhatIsNoRace) {
  EXPECT_THAT(Race(2, "--"), HasSubstr("my race.cc: No such file"));
  Write("my race.cc", "int main() {}");
  EXPECT_THAT(Race(2, "--"), HasSubstr("without calling Race::Main"));
  EXPECT_THAT(Race(2, "--cxx absent++ --"), HasSubstr("cannot start absent++"));
  EXPECT_THAT(Race(2, "--cxx ' -O2' --"), HasSubstr("names no compiler"));
}

TEST(Sizes, TakeTheFormsThatPeopleWrite) {
  EXPECT_THAT(cli::ParseSizes({"10^12", "1e6", "64K", "2.5E3", "1.5m", "2^5", "010", "1G"}),
              ElementsAre(10, 32, 2500, 65536, 1'000'000, 1'572'864, 1 << 30, 1'000'000'000'000));
  EXPECT_THAT(cli::ParseSizes({"16..1M"}),
              ElementsAre(16, 64, 256, 1024, 4096, 16384, 65536, 262144, 1048576));
  EXPECT_THAT(cli::ParseSizes({"0..3", "10..20"}), ElementsAre(0, 1, 2, 3, 10, 12, 14, 17, 20));
  for (const char* text : {"", "-1", "1.5", "1,000", "1e-3", "1.25e1", "2^64", "1e20", "64KB", "K",
                           "1..", "1..2..3"}) {
    EXPECT_THAT(ErrorOf([&] { cli::ParseSizes({text}); }), HasSubstr("is not a size")) << text;
  }
  EXPECT_THAT(ErrorOf([] { cli::ParseSizes({"9..3"}); }), HasSubstr("backwards"));
}

}  // namespace
}  // namespace algorace
