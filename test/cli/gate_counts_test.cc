#include "gate.h"

namespace algorace {
namespace {

class GateByCounts : public Gate {
 protected:
  void SetUp() override {
    if (!CanCount()) GTEST_SKIP() << "needs Valgrind and a build without sanitizers";
  }

  // Valgrind would start a second time for a script's shell, so these sides are executables.
  void Script(const std::string& base, const std::string& head) const override {
    Write("base.words", base);
    Write("head.words", head);
    Expect(0, "cp " BIN_FOLDER "/scripted_suite base && cp base head && echo >>head");
  }
};

TEST_F(GateByCounts, SeesOnePercentAndItsFunctionWhateverTheCallersValgrindSettings) {
  Script("a=plain:100 b=plain:100", "a=plain:100 b=plain:101");
  EXPECT_THAT(
      Expect(1,
             "VALGRIND_OPTS=--collect-atstart=no algorace gate base head --metric instructions "
             "--threshold 0.5 --out out"),
      AllOf(StartsWith("FAIL: 1 slower, 1 unchanged"),
            ::testing::ContainsRegex("slower .* 1.0(09|10|11) "),
            ::testing::ContainsRegex("unchanged .* (0.999|1.000|1.001) "),
            HasSubstr("Why b is slower"), HasSubstr("\n  Spin  ")));
  Expect(0, "grep -q '| Spin |' out/verdict.md && grep -q '\"name\": \"Spin\"' out/verdict.json");
}

// This fixture's sides are scripts.
TEST_F(Gate, CountsASuiteThatAScriptStarts) {
  if (!CanCount()) GTEST_SKIP() << "needs Valgrind and a build without sanitizers";
  EXPECT_THAT(Live(0, "a=plain:300", "a=plain:300", "--metric instructions"),
              StartsWith("PASS: 1 unchanged"));
}

TEST_F(GateByCounts, CountsTheTimedLoopAlone) {
  EXPECT_THAT(Live(0, "a=plain:300", "a=prepares:300 @manager", "--metric instructions"),
              StartsWith("PASS: 1 unchanged"));
  EXPECT_THAT(Live(0, "a=threads:300", "a=threads:300 @grouping", "--metric instructions"),
              StartsWith("PASS: 1 unchanged"));
}

TEST_F(GateByCounts, GivesNoVerdictWhereCountsMislead) {
  const std::string suite = "a=pauses:10 b=10 c=forks:10 d=plain:10 e=serves:10 wall=sleeps:10";
  EXPECT_THAT(
      Live(3, suite, suite, "--metric instructions"),
      AllOf(StartsWith("INCONCLUSIVE: 5 inconclusive, 1 unchanged"), HasSubstr("pauses its clock"),
            HasSubstr("manual timing"), HasSubstr("starts another process")));
  EXPECT_THAT(Live(0, "a=10", "a=10", "--metric both"), HasSubstr("no verdict by counts"));
}

// Three rivals on its core keep it in the run queue for longer than it sleeps.
TEST_F(GateByCounts, GivesNoVerdictOnAWaitThatABusyMachineHides) {
  Script("wall=sleeps:300000", "wall=sleeps:300000");
  EXPECT_THAT(
      Expect(3, R"(core=$(taskset -pc $$ | grep -o '[0-9]*$'); taskset -pc $core $$
                           for rival in 1 2 3; do yes >/dev/null & done
                           algorace gate base head --metric instructions)"),
      ::testing::ContainsRegex("no verdict by counts: its time (includes|may include) wait"));
}

TEST_F(GateByCounts, RefusesACountOfNothing) {
  Script("a=plain:10", "a=plain:10");
  Write("valgrind", "#!/bin/sh\nwhile [ \"${1#-}\" != \"$1\" ]; do shift; done\nexec \"$@\"\n");
  const std::string gate = "chmod +x valgrind; PATH=$PWD:$PATH algorace gate base head ";
  EXPECT_THAT(Expect(2, gate + "--metric instructions"),
              HasSubstr("no instruction in a timed loop"));
  Script("a=10", "a=20");
  EXPECT_THAT(Expect(1, gate), HasSubstr("It could not be counted"));
}

TEST_F(GateByCounts, GatesMemory) {
  const std::string said =
      Live(1, "a=allocates:0 b=holds:1 c=allocates:2", "a=allocates:1 b=holds:9 c=allocates:1",
           "--metric memory -- --benchmark_min_time=0.005");
  EXPECT_THAT(
      said, AllOf(StartsWith("FAIL: 2 heavier, 1 lighter"), HasSubstr(" 0 → 1 "),
                  HasSubstr(" 2 → 1 "), HasSubstr("more allocations"), HasSubstr("a higher peak")));
}

TEST_F(GateByCounts, ShowsTheMemoryOfVariants) {
  Write("race.cc", R"(#include <algorace/race.h>
    #include <numeric>
    int main(int argc, char** argv) {
      using Keys = std::vector<long>;
      algorace::Race race("sum", [](size_t size, algorace::Random&) { return Keys(size, 1); });
      race.Add("plain", [](const Keys& keys) { return std::reduce(keys.begin(), keys.end()); });
      race.Add("copying", [](const Keys& keys) {
        Keys sums(keys.size());
        std::partial_sum(keys.begin(), keys.end(), sums.begin());
        return sums.back();
      });
      return race.Main(argc, argv);
    })");
  const std::string said = Expect(0, "algorace race race.cc --size 1M --metric memory");
  EXPECT_THAT(said, ::testing::ContainsRegex(" plain .* 0 +under 1 MiB\n"));
  EXPECT_THAT(said, ::testing::ContainsRegex(" copying .* 1 +[78]\\.[0-9]+ MiB\n"));
}

}  // namespace
}  // namespace algorace
