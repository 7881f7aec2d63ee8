// What a project can ask of its gate: suites, settings and acceptances.
#include "repository.h"

namespace algorace {
namespace {

class Policy : public Repository {
 protected:
  // Adds out/other, which claims the times in the file `others`.
  void AddSuite() const {
    In(0,
       R"(sed 's,in times .*/times,in others,' suite >other && chmod +x other && echo a=10 >others &&
             echo 'cp other out' >>build.sh && commit Other && git tag both)");
  }
};

TEST_F(Policy, KeepsNamesakesOfTwoSuitesApart) {
  AddSuite();
  In(0, "echo a=20 >others && commit Slow");
  const std::string said = In(1, "gate both --suite out/other --out ../out");
  EXPECT_THAT(said, AllOf(StartsWith("FAIL: 1 slower, 2 unchanged"),
                          ::testing::ContainsRegex("a/manual_time +out/other +slower")));
  EXPECT_THAT(In(1, "algorace report ../out --format csv"),
              ::testing::ContainsRegex("a/manual_time,slower,[^\n]*,out/other,,\n"));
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
  EXPECT_THAT(In(1, "algorace report ../1 ../2/verdict.json"),
              AllOf(StartsWith("FAIL: 1 slower, 1 new, 1 unchanged"), HasSubstr("--shard 2/2"),
                    Not(HasSubstr("Warning"))));
  EXPECT_EQ(
      In(1, "algorace report ../1 ../2 --format json >../all.json; algorace report ../all.json"),
      In(1, "algorace report ../1 ../2"));
  EXPECT_THAT(In(3, "cp -r ../1 ../copy && algorace report ../1 ../copy"),
              AllOf(StartsWith("INCONCLUSIVE"), HasSubstr("shard 2/2"), HasSubstr("from ../copy")));
  EXPECT_THAT(In(3, "algorace report ../1 ../same"), HasSubstr("on other commits"));
  EXPECT_THAT(In(1, "algorace report ../1 " TEST_FOLDER "/gate/verdict_v1.json"),
              StartsWith("FAIL"));
  EXPECT_THAT(In(2, "algorace report ../1 " TEST_FOLDER "/rank/results_v1.json"),
              HasSubstr("only verdicts"));
}

TEST_F(Policy, TakesALoneShardForInconclusiveWhateverItsJobAllowed) {
  AddSuite();
  In(0, R"(echo a=10 b=10 >others && commit Both && commit Next &&
           for i in 1 2; do for suite in suite other; do
             algorace gate HEAD^ --build "$build" --suite out/$suite --shard $i/2 --allow-inconclusive --out ../$suite$i || exit
           done; done)");
  EXPECT_THAT(In(3, "algorace report ../suite1"), HasSubstr("shard 2/2"));
  EXPECT_THAT(In(3, "algorace report ../suite1 ../other2"),
              StartsWith("INCONCLUSIVE: 2 inconclusive"));
  EXPECT_THAT(In(0, "algorace report ../suite? ../other?"), StartsWith("PASS: 4 unchanged"));
}

TEST_F(Policy, ReportsWithTheStatusThatTheGateHad) {
  In(0, "claim 'a=10 b=tires' && claim 'a=10 b=10'");
  In(3, "gate HEAD^ --out ../strict");
  In(0, "gate HEAD^ --out ../lenient --allow-inconclusive");
  In(3, "algorace report ../strict");
  EXPECT_THAT(In(0, "algorace report ../lenient"), StartsWith("INCONCLUSIVE"));
  In(3, "algorace report ../lenient ../strict");
  In(0, "gate first --out ../passed && algorace report ../passed ../lenient");
}

TEST_F(Policy, FailsWhatTheChangeTakesOffItsSettings) {
  AddSuite();
  const auto gated = [&](int status, const std::string& settings, const std::string& flags = "") {
    Write("repo/perf.toml", "[gate]\nbuild = 'sh build.sh'\nexplain = 0\n" + settings);
    return In(status, "algorace gate HEAD --config perf.toml " + flags);
  };
  gated(0, "suite = ['out/suite', './out/other']\ncommand = 'cat times'\nthreshold = 1000");
  In(0, "commit Settings");
  const std::string kept = "suite = ['out/other', 'out/suite']\ncommand = 'cat times'\n";
  EXPECT_THAT(gated(0, kept + "threshold = 2000\nallow-inconclusive = true"),
              AllOf(HasSubstr("threshold in perf.toml, from \"1000\" to \"2000\""),
                    HasSubstr("allow-inconclusive in perf.toml, from the default to \"true\"")));
  EXPECT_THAT(gated(1, kept + "threshold = 1000\nfilter = '^a'"),
              StartsWith("FAIL: 2 missing, 2 unchanged"));
  EXPECT_THAT(gated(1, "suite = 'out/suite'"),
              AllOf(StartsWith("FAIL: 2 missing, 2 unchanged"),
                    HasSubstr("Perf-Accept: ^out/other$"), HasSubstr("Perf-Accept: ^cat times$")));
  EXPECT_THAT(gated(1, kept + "threshold = 1000\nshard = '2/2'"), HasSubstr("the other shards"));
  gated(0, "suite = 'out/suite'", "--accept 'other|cat'");
  EXPECT_THAT(gated(1, "suite = 'out/suite'", "--suite out/suite"), StartsWith("FAIL: 1 missing"));
}

TEST_F(Policy, NeedsAReadableBoundInACommit) {
  const auto gated = [&](int status, const std::string& line) {
    Write("message", "Slower\n\nPerf-Accept: " + line + "\n");
    return In(status,
              "git reset -q --hard first && echo a=12 b=10 >times && git commit -qaF ../message && "
              "gate first");
  };
  EXPECT_THAT(gated(0, "\n^a/ up\r\nto 25%.\nSigned-off-by: t"), HasSubstr("accepted up to 25%"));
  for (const char* line : {"^a/\n\nup to 25%", "^a/\nReviewed-by: up to 25%"})
    EXPECT_THAT(gated(1, line), HasSubstr("needs a bound")) << line;
  EXPECT_THAT(gated(1, "a/|x upto 25%"), HasSubstr("cannot read the bound"));
  In(2, "gate first --accept 'a/|x upto 25%'");
  In(0, "git reset -q --hard first && claim b=10 'Perf-Accept: ^a/' && gate first");
}

TEST_F(Policy, SuggestsABoundForASlowMinorityToo) {
  EXPECT_THAT(In(1, "claim 'a=moody b=10' && gate first --out ../out"), HasSubstr(" up to 935%"));
  In(0, "commit \"$(algorace report ../out | grep '^  Perf-Accept')\" && gate first");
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
           {"[gate]\nallow-new = 1", "takes true or false"},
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
      In(0, "gate first --filter ^a --threshold ^b/=5 --threshold typo=5 --accept '^z/ up to 5%'");
  EXPECT_THAT(
      said, AllOf(HasSubstr("\"typo\" of --threshold matches no"), HasSubstr("\"^gone\" of commit"),
                  HasSubstr("\"^z/\" of --accept"), Not(HasSubstr("\"^b/\""))));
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
                 "--read none --memory-limit 200"),
              HasSubstr("HEAD went over the memory limit"));
}

}  // namespace
}  // namespace algorace
