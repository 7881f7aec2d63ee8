
#include "algorace/decide/results.h"
#include "algorace/os/machine.h"
#include "cli/shell.h"

namespace algorace {
namespace {

using ::testing::ContainsRegex;

class Why : public Shell {
 protected:
  void SetUp() override {
    if (!CanCount()) GTEST_SKIP();
  }

  // Writes work.cc, a suite whose benchmark calls Work.
  void WriteSuite(const std::string& work) const {
    Write("work.cc", R"(#include <benchmark/benchmark.h>
      #include <string>
      #include <vector>
      )" + work + R"(
      void Untimed() { for (int i = 0; i < 300000; ++i) benchmark::DoNotOptimize(i); }
      void Timed(benchmark::State& state) {
        Untimed();
        for (auto _ : state) benchmark::DoNotOptimize(Work());
      }
      BENCHMARK(Timed);
      BENCHMARK_MAIN();)");
  }

  const std::string kBuild =
      "mkdir -p b && cd b && ${CXX:-c++} -O1 $PWD/../work.cc -o suite -lbenchmark -pthread";
};

TEST_F(Why, NamesCausesLinesAndLoopsInARace) {
  const std::string said = Expect(
      0, "cp " TEST_FOLDER "/fixtures/why_race.cc . && algorace race why_race.cc --why --out out");
  EXPECT_THAT(said,
              ContainsRegex("On random 16384, spelt is [0-9.,]+× slower than whole because it "
                            "spends [0-9]+% of its time in the allocator"));
  EXPECT_THAT(said, ContainsRegex("why_race.cc:[0-9]+ +const std::string text.*// Allocates"));
  EXPECT_THAT(said,
              ContainsRegex("sorted +random 16384 +(9[0-9]|100)% +why_race.cc:[0-9]+ +std::sort"));
  EXPECT_THAT(Expect(0, "algorace report out --format csv | grep ,16384, | cut -d, -f5,28 | sort"),
              ContainsRegex("^early,scalar\nsorted,[a-z]+\nspelt,allocation\nwhole,\n$"));
  for (const char* page : {"out/report.html", "out/note.md"}) {
    EXPECT_THAT(
        ReadText(folder.path() / page),
        AllOf(ContainsRegex("whole: [0-9]+% of its time, vectorised, 128 bits wide"),
              ContainsRegex("early: [0-9]+% of its time, scalar"), HasSubstr("all |= key;")));
  }
  EXPECT_THAT(said, StartsWith(Expect(0, "algorace report out")));

  const RaceResult race = ParseResults(ReadText(folder.path() / "out/results.json"), "").races[0];
  for (const Side& side : race.heats[1].table)
    EXPECT_NEAR(side.MedianOf(Metric::kDataBytes).value_or(0), 4 * 16384, 1000);
  if (!CacheSizes().empty() && CacheSizes()[0] < 4 * 16384) {
    EXPECT_THAT(ReadText(folder.path() / "out/any-negative-random-time.svg"), HasSubstr(">L1<"));
  }
}

TEST_F(Why, RanksCommandsAndSaysWhatIsMissing) {
  Write("valgrind", "#!/bin/sh\nexit 1\n");
  EXPECT_THAT(Expect(0,
                     "chmod +x valgrind; PATH=$PWD:$PATH algorace rank --why --command 'sleep "
                     "0.05' --command 'sleep 0'"),
              AllOf(ContainsRegex("sleep 0.05 is [0-9.]+× slower than sleep 0 because it spends "
                                  "[0-9]+% of its time waiting"),
                    HasSubstr("There are no counts: Valgrind is not installed")));
}

TEST_F(Why, SamplesOnlyTheTimedLoopOfASuiteAndNamesFunctionsWithoutLines) {
  WriteSuite(R"(
    [[gnu::noinline]] int Work() {
      int sum = 0;
      for (int i = 0; i < 1000; ++i) benchmark::DoNotOptimize(sum += i);
      return sum;
    })");
  EXPECT_THAT(Expect(0, kBuild + " && algorace rank suite --why"),
              AllOf(ContainsRegex("Timed +(9[0-9]|100)% +Work\n"), Not(HasSubstr("Untimed")),
                    HasSubstr("built without -g")));
}

TEST_F(Why, SamplesCodeThatThrowsWhicheverVersionOfDwarfItHas) {
  WriteSuite(R"(
    [[gnu::noinline]] void Throw() { throw 1; }
    int Work() {
      try { Throw(); } catch (int thrown) { return thrown; }
      return 0;
    })");
  EXPECT_THAT(Expect(0, kBuild + " -gdwarf-5 && algorace rank suite --why"),
              AllOf(ContainsRegex("Timed +[0-9]+% +[./]*work.cc:5 "),
                    Not(HasSubstr("could not be sampled"))));
}

TEST_F(Why, AGateNamesTheEditedFunctionAndNotTheLibrary) {
  const auto work = [](const std::string& repeats) {
    return R"(size_t Spell(int count) {
        return std::string(count, 'x').append("y").size();
      }
      [[gnu::noinline]] size_t Work() {
        size_t sum = 0;
        for (int i = 0; i < )" +
           repeats + R"(; ++i) sum += Spell(100 + i);
        return sum;
      })";
  };
  WriteSuite(work("20"));
  Expect(0,
         "git init -q && git add work.cc && git -c user.name=a -c user.email=a commit -qm First");
  WriteSuite(work("60"));
  const std::string said =
      Expect(1, "algorace gate HEAD --suite b/suite --out out --build " + ShellWord(kBuild));
  EXPECT_THAT(said, ContainsRegex("HEAD is [0-9.]+× slower than BASE because it"));
  EXPECT_THAT(said, ContainsRegex("Called from\n  Work +yes +work.cc:9 [^\n]* Timed[^\n]*\n"
                                  "  Spell +work.cc:5 [^\n]* Work ← Timed"));
  EXPECT_THAT(said, Not(ContainsRegex("basic_string|malloc")));
  EXPECT_THAT(ReadText(folder.path() / "out/verdict.html"), HasSubstr("<figcaption>HEAD: "));
  EXPECT_THAT(said, StartsWith(Expect(1, "algorace report out")));
}

TEST_F(Why, AGateNamesTheCostliestCallerOfAFunctionThatIsInlinedInSeveral) {
  const auto work = [](const std::string& factor) {
    return R"([[gnu::always_inline]] inline void Spin(int count) {
        for (int i = 0; i < count * )" +
           factor + R"(; ++i) benchmark::DoNotOptimize(i);
      }
      [[gnu::noinline]] void Early() { Spin(3); }
      [[gnu::noinline]] void Often() { Spin(1000); }
      [[gnu::noinline]] void Late() { Spin(5); }
      int Work() { return Early(), Often(), Late(), 0; })";
  };
  WriteSuite(work("1"));
  Expect(0,
         "git init -q && git add work.cc && git -c user.name=a -c user.email=a commit -qm First");
  WriteSuite(work("2"));
  EXPECT_THAT(Expect(1, "algorace gate HEAD --suite b/suite --metric instructions --build " +
                            ShellWord(kBuild)),
              ContainsRegex("Called from\n  Spin +yes [^\n]* Often ← "));
}

}  // namespace
}  // namespace algorace
