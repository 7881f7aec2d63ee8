// Gates, bisects and ranks the numbers that commands print. The commands only claim their numbers,
// so no test depends on a clock.
#include "algorace/decide/results.h"
#include "repository.h"

namespace algorace {
namespace {

const std::string kRead = R"( --read '^(\S+) (\S+) ?(\S*)' )";

class GateRows : public Shell {
 protected:
  std::string Gated(int status, const std::string& base, const std::string& head,
                    const std::string& flags = kRead) const {
    Expect(0, "mkdir -p old new");
    Write("old/rows", base);
    Write("new/rows", head + "\n");  // Sides with the same bytes would not be judged.
    return Expect(status, "algorace gate old new --command 'cat rows' " + flags);
  }

  static std::string Nanobench(const std::string& time, const std::string& rate) {
    return "| ns/op | op/s | err% | total | Title\n|--:|--:|--:|--:|:--\n| " + time + " | " + rate +
           " | 1.0% | 0.01 | `find`\n";
  }
};

TEST_F(GateRows, GetEveryVerdictThatABenchmarkGets) {
  const std::string said = Gated(
      1, "slow 1000 ns\nfast 1.000 ms\nsame 1000 ns\nsize 500 B\ngone 1\nbad 1\nspeed 900.0 MB/s",
      "slow 1.100 us\nfast 500.0 us\nsame 1001 ns\nsize 520 B\nadded 1\nbad nan\nspeed 600.0 MB/s",
      kRead + "--out out");
  EXPECT_THAT(
      said,
      AllOf(StartsWith(
                "FAIL: 1 failed, 1 missing, 2 slower, 1 heavier, 1 faster, 1 new, 1 unchanged"),
            HasSubstr("1.00 µs → 1.10 µs"), HasSubstr("500 B → 520 B"),
            HasSubstr("900 MB/s → 600 MB/s  1.500"),
            HasSubstr("HEAD printed no finite number in \"bad nan\""),
            HasSubstr("--accept '^size$ up to 10%'")));
  EXPECT_EQ(Expect(1, "algorace report out"), said);
  EXPECT_THAT(Expect(1, "algorace report out --format csv"),
              HasSubstr("size,heavier,false,value,500,520,1.04,1.04,1.04,,cat rows,,B\n"));
}

TEST_F(GateRows, AreMatchedByTheirNamesOrTheirCommand) {
  const auto gated = [&](int status, const std::string& flags) {
    return Gated(status, "a 100\nb 100", "a 110\nb 100", kRead + flags);
  };
  gated(1, "");
  for (const char* flags : {"--threshold ^a=20", "--threshold ^cat=20", "--accept 'cat up to 15%'",
                            "--filter ^b", "--filter=-^a", "--higher-is-better ^a"})
    EXPECT_THAT(gated(0, flags), Not(HasSubstr("Warning"))) << flags;
  EXPECT_THAT(gated(1, "--accept '^a$ up to 5%'"), HasSubstr("over the 5%"));
  gated(1, "--filter cat");
  gated(2, "--filter typo");
  gated(2, "--filter=-^.$");
  Gated(1, "score 100", "score 90", kRead + "--higher-is-better cat");
  Gated(1, "time 100.0 ns", "time 120.0 ns", kRead + "--higher-is-better .");
}

TEST_F(GateRows, APatternThatNamesARowIsNotMeantForItsWholeCommand) {
  for (const char* flags : {"--threshold row=20", "--accept row", "--higher-is-better row"})
    Gated(1, "row 100\nother 100", "row 100\nother 110", kRead + flags);
}

TEST_F(GateRows, NeverPassWhatCannotBeCompared) {
  EXPECT_THAT(Gated(2, "took", "took"), HasSubstr("Its output ends with: took"));
  EXPECT_THAT(Expect(2, "touch new/added; algorace gate old new --command 'cat added'" + kRead),
              HasSubstr("Its output is empty"));
  EXPECT_THAT(Gated(1, "a 1", "took"), StartsWith("FAIL: 1 missing"));
  EXPECT_THAT(Gated(3, "took", "a 1"), HasSubstr("BASE prints none of the lines"));
  Gated(0, "took", "a 1", kRead + "--allow-new");
  EXPECT_THAT(Gated(3, "a 1\na 2\nb 1", "a 1\na 2\nb 1"),
              HasSubstr(R"(that name twice, in "a 1" and "a 2")"));
  EXPECT_THAT(Gated(3, "a inf\nb 1", "a 1\nb 1"), HasSubstr("BASE printed no finite number"));
  EXPECT_THAT(Gated(3, "a 900 KB", "a 2 MB"), HasSubstr("another unit"));
  EXPECT_THAT(Gated(3, "a 900K", "a 2M", "--read '^(a) ([0-9]+)'"), HasSubstr("another unit"));
  Gated(1, "a 900.0 usec", "a 1.800 msec", "--read '^(a) ([0-9.]+)'");
  EXPECT_THAT(Gated(3, "a 1000 ns", "a 0 ns"), HasSubstr("a time of 0"));
  EXPECT_THAT(Gated(3, "a 12 ms", "a 12 ms"), HasSubstr("too few digits"));
  EXPECT_THAT(Gated(2, "a 1", "a 1", "--read 'a (1)'"), HasSubstr("a group for the name"));
}

TEST_F(GateRows, OfAKnownHarnessAreReadWithoutTheFlag) {
  const std::string fast = Nanobench("100.00", "10,000,000.00");
  EXPECT_THAT(Gated(1, fast, Nanobench("900.00", "1,111,111.11"), ""),
              AllOf(HasSubstr("100 ns → 900 ns"), HasSubstr("judged by nanobench's rows")));
  Expect(1, "algorace gate old new --command 'seq 1500000; cat rows'");
  EXPECT_THAT(Expect(2, "algorace gate old new --command 'cat rows >&2'"), HasSubstr("Add 2>&1"));
  EXPECT_THAT(Gated(1, fast, "", ""), StartsWith("FAIL: 1 missing"));
  EXPECT_THAT(Gated(0, fast, "", "--read none --threshold 1000"), Not(HasSubstr("find")));
  EXPECT_THAT(Expect(2,
                     "algorace gate old new --command 'cat rows; scripted_suite a=plain:1 "
                     "--benchmark_min_time=0.001'"),
              HasSubstr("--suite"));
}

TEST_F(GateRows, OfAProgramThatIsGivenAsASuiteGetTheirCommandLine) {
  Expect(0, R"(echo 'int main() { return __builtin_puts("err%"); }' | c++ -x c++ - -o bench)");
  EXPECT_THAT(Expect(2, "algorace rank bench"), HasSubstr("--command ./bench --read nanobench"));
}

TEST_F(Repository, BisectsARow) {
  In(0,
     R"(rows() { printf 'a 10\nb %s\n' $1 >rows && commit $2; } && rows 10 Rows && commit Before && rows 12 Grows && commit After)");
  EXPECT_THAT(In(0, "algorace bisect HEAD~3 --build true --command 'cat rows'" + kRead),
              AllOf(HasSubstr("\"Grows\"\nb is heavier than in its parent")));
}

TEST_F(Repository, GivesEachSuiteAndCommandItsOwnSettings) {
  const std::string settings = R"([gate]
    build = 'sh build.sh'
    explain = 0
    suite = [{path = 'out/suite', arguments = ['c=10']}, {path = './out/suite', arguments = ['d=10']},
             {path = 'print', arguments = ['two words'], read = '^(.*)=([0-9]+)'}]
  )";
  Write("repo/perf.toml",
        settings + "command = [{run = 'cat', arguments = ['rows'], read = '^(x|y) ([0-9]+)'}]");
  In(0,
     R"(printf '#!/bin/sh\necho "$1=5"' >print && chmod +x print && printf 'x 1\ny 1\n' >rows && commit Settings)");
  const std::string gate = "algorace gate HEAD --config perf.toml";
  EXPECT_THAT(In(1, R"(printf 'x 1\ny 2\n' >rows && )" + gate),
              AllOf(StartsWith("FAIL: 1 heavier, 8 unchanged"), HasSubstr("out/suite 'd=10'"),
                    HasSubstr("two words")));
  EXPECT_THAT(In(0, gate + " --read '^(x|two words)[ =]([0-9]+)'"),
              StartsWith("PASS: 8 unchanged"));
  EXPECT_THAT(In(1, R"(printf '\nfilter = "-^y"' >>perf.toml && )" + gate),
              StartsWith("FAIL: 1 missing, 8 unchanged"));
  Write("repo/perf.toml", settings + "command = [{run = 'cat', argument = ['rows']}]");
  EXPECT_THAT(In(2, gate), HasSubstr("but not this \"argument\""));
}

class RankRows : public Shell {
 protected:
  Results Stored() const { return ParseResults(ReadText(folder.path() / "out/results.json"), ""); }
};

TEST_F(RankRows, OfOneProgramMeetWithinTheirUnit) {
  const std::string rank =
      R"(algorace rank --command 'printf "a 2 us\nb 500 ns\nc 10 MB/s\nd 40 MB/s\n"' --out out)" +
      kRead;
  const std::string said = Expect(0, rank);
  EXPECT_THAT(said,
              AllOf(HasSubstr("b (4.00× a)"), HasSubstr("d (4.00× c)"), HasSubstr("40 MB/s")));
  EXPECT_EQ(Expect(0, "algorace report out"), said);
  EXPECT_THAT(Expect(0, "algorace report out --format csv"), HasSubstr(",40,MB/s,\n"));
  EXPECT_THAT(Expect(0, rank + "--filter '^[ab]' --baseline b"), HasSubstr("0.250×"));
  EXPECT_EQ(Stored().races.size(), 1U);
  EXPECT_THAT(Expect(2, rank + "--baseline typo"), HasSubstr("unknown variant"));
}

TEST_F(RankRows, OfSeveralProgramsMeetNameByName) {
  Write("one", "a 10 ns\nb 40 ns\nc 1 ns\n");
  Write("two", "a 20 ns\nb 10 ns\n");
  Write("bad", "a nan\n");
  const std::string rank =
      "algorace rank --command 'cat one' --command 'cat two' --out out" + kRead;
  EXPECT_THAT(Expect(1, rank + "--command 'cat bad'"),
              AllOf(HasSubstr("cat two (1.41× cat one)"), HasSubstr("\"a nan\"")));
  EXPECT_EQ(Stored().races.at(0).heats.size(), 3U);
  EXPECT_THAT(Expect(2, rank + "--command true"), HasSubstr("\"true\" prints none"));
}

}  // namespace
}  // namespace algorace
