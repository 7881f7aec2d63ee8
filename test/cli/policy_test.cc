// What a project can ask of its gate: suites, settings and acceptances.
#include "repository.h"

namespace algorace {
namespace {

class Policy : public Repository {
 protected:
  // Adds out/other, which claims the times in the file `others`.
  void AddSuite() const {
    In(0,
       R"(sed 's,cat times .*null,cat others,' suite >other && chmod +x other && echo a=10 >others &&
             echo 'cp other out' >>build.sh && commit Other && git tag both)");
  }
};

TEST_F(Policy, KeepsNamesakesOfTwoSuitesApart) {
  AddSuite();
  In(0, "echo a=20 >others && commit Slow");
  const std::string said = In(1, "gate both --suite out/other --out ../out");
  EXPECT_THAT(said, AllOf(StartsWith("FAIL: 1 slower, 2 unchanged"),
                          ::testing::ContainsRegex("a/manual_time +out/other +slower")));
  EXPECT_THAT(In(0, "algorace report ../out --format csv"),
              ::testing::ContainsRegex("a/manual_time,slower,[^\n]*,out/other,\n"));
  In(0, "gate both --suite out/other --accept '^a/manual_time$'");
  EXPECT_THAT(
      In(0, "gate first --suite out/other"),
      AllOf(StartsWith("PASS: 1 new, 2 unchanged"), HasSubstr("BASE has no suite at out/other")));
  EXPECT_THAT(In(2, "gate both first --suite out/other"), HasSubstr("left no suite at out/other"));
  EXPECT_THAT(In(2, "gate both --suite ./out/suite"), HasSubstr("given twice"));
  EXPECT_THAT(In(0, "commit Last && bisect both --suite out/other"), HasSubstr("\"Slow\""));
}

TEST_F(Policy, MergesJobsAndMissesNoShard) {
  In(0, "claim 'a=10 b=20 c=10' && git tag slow");
  In(0,
     "for i in 1 2; do gate first --shard $i/2 --out ../$i; done; gate slow --shard 2/2 --out "
     "../same");
  EXPECT_THAT(In(0, "algorace report ../1 ../2/verdict.json"),
              AllOf(StartsWith("FAIL: 1 slower, 1 new, 1 unchanged"), HasSubstr("--shard 2/2"),
                    Not(HasSubstr("Warning"))));
  EXPECT_EQ(
      In(0, "algorace report ../1 ../2 --format json >../all.json && algorace report ../all.json"),
      In(0, "algorace report ../1 ../2"));
  EXPECT_THAT(In(0, "cp -r ../1 ../copy && algorace report ../1 ../copy"),
              AllOf(StartsWith("INCONCLUSIVE"), HasSubstr("shard 2/2"), HasSubstr("from ../copy")));
  EXPECT_THAT(In(0, "algorace report ../1 ../same"), HasSubstr("on other commits"));
  EXPECT_THAT(In(0, "algorace report ../1 " TEST_FOLDER "/gate/verdict_v1.json"),
              StartsWith("FAIL"));
  EXPECT_THAT(In(2, "algorace report ../1 " TEST_FOLDER "/rank/results_v1.json"),
              HasSubstr("only verdicts"));
}

TEST_F(Policy, ReadsAConfigUnderTheCommandLine) {
  In(0, "claim 'a=20 b=10' Slow");
  Write("gate.toml",
        "\xEF\xBB\xBF[gate]\r\nbuild = 'sh build.sh'\r\nsuite = [\r\n  'out/suite', # The only "
        "one.\r\n]\r\n"
        "explain = 0\r\nthreshold = [2.5, '^a=150']\r\nallow-inconclusive = true\r\narguments = "
        "['c=10']\r\n");
  EXPECT_THAT(In(0, "algorace gate first --config ../gate.toml"),
              StartsWith("PASS: 3 unchanged (threshold 2.5%)"));
  In(1, "algorace gate first --threshold 3 --config ../gate.toml");
  EXPECT_THAT(In(0, "algorace bisect first --config ../gate.toml --threshold 3"),
              HasSubstr("\"Slow\""));
  for (const auto& [text, cause] : std::map<std::string, std::string>{
           {"[gate]\n\ntreshold = 3", "line 3: unknown key \"treshold\""},
           {"threshold = 3", "unknown key \"threshold\"; all settings"},
           {"[gate]\nbuild = ['a', 'b']", "\"build\" takes one value"},
           {"[gate]\nskip-identical = 1", "takes true or false"},
           {"[gate]\nfilter = true", "takes text or a number"},
           {"[gate]\ntimeout = 'long'", "timeout in the --config file"},
           {"[gate", "bad.toml, line 1"}}) {
    Write("bad.toml", text);
    EXPECT_THAT(In(2, "algorace gate first --config ../bad.toml"), HasSubstr(cause));
  }
}

TEST_F(Policy, AcceptsUpToABoundAndSaysWho) {
  In(0,
     R"sh(claim 'a=11 b=10' "$(printf 'Check more\n\nPerf-Accept: ^a/ up to 15%%')" && git tag meant)sh");
  const std::string id = In(0, "git rev-parse meant").substr(0, 10);
  EXPECT_THAT(In(0, "commit Later && gate first"),
              HasSubstr("accepted up to 15% by commit " + id + " \"Check more\""));
  EXPECT_THAT(In(0, "gate first --format json"),
              ::testing::ContainsRegex("\"accepted_by\": .\n *\"id\": \"" + id));
  In(1, "gate first --ignore-accepts");
  In(0, "gate first --ignore-accepts --accept '^a/ up to 12.5%'");
  EXPECT_THAT(In(1, "claim 'a=12 b=10' && gate first"),
              HasSubstr("over the 15% that commit " + id));
  EXPECT_THAT(In(1, "claim 'b=10' && gate first"), HasSubstr("accepts only a slowdown"));
}

TEST_F(Policy, WarnsOfPatternsThatMatchNothing) {
  In(0, "commit 'Perf-Accept: ^gone'");
  const std::string said =
      In(0, "gate first --filter ^a --threshold ^b/=5 --threshold typo=5 --accept '^a/ up to 5'");
  EXPECT_THAT(
      said, AllOf(HasSubstr("\"typo\" of --threshold matches no"), HasSubstr("\"^gone\" of commit"),
                  HasSubstr("up to 5\" of --accept"), Not(HasSubstr("\"^b/\""))));
}

TEST_F(Policy, EndsAFailureWithLinesThatWork) {
  In(0, "claim 'a=12 b=10 c(1)=10' && git tag more && claim 'a=15 b=10'");
  const std::string said = In(1, "gate more --out ../out");
  EXPECT_THAT(said, ::testing::EndsWith("\n  Perf-Accept: ^a/manual_time$ up to 30%\n"));
  EXPECT_EQ(In(1, "algorace report ../out | grep '^  algorace gate' | sh"), said);
  In(0, "commit \"$(algorace report ../out | grep '^  Perf-Accept')\" && gate more");
  EXPECT_THAT(In(1, "gate more --ignore-accepts"),
              HasSubstr("--accept '^a/manual_time$ up to 30%'"));
}

TEST_F(Policy, FailsWhatGoesOverTheMemoryLimit) {
  In(0, "claim 'a=10 b=holds:1' && git tag light && claim 'a=10 b=holds:300'");
  EXPECT_THAT(In(1, "gate light --memory-limit 200"),
              AllOf(StartsWith("FAIL: 1 failed, 1 unchanged"), HasSubstr("over the memory limit")));
  EXPECT_THAT(In(1,
                 "algorace gate light --build true --command './suite --benchmark_min_time=0' "
                 "--memory-limit 200"),
              HasSubstr("HEAD went over the memory limit"));
}

}  // namespace
}  // namespace algorace
