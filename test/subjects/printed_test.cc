// The tables are what Catch2 2.13 and 3.7, and nanobench 4.3 and 4.6, print for small programs.
#include "algorace/measure/printed.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "algorace/base/names.h"
#include "algorace/subjects/printed/reader.h"
#include "support.h"

namespace algorace {
namespace {

// Each row as "name=value unit", or with its failure.
std::vector<std::string> Rows(const std::string& way, const std::string& output) {
  SampleTable table(1);
  table[0].printed = {RowReader(way).Read(output)};
  std::vector<std::string> rows;
  for (const PrintedBenchmark& row : ByName(table)) {
    const PrintedSeries& series = row.sides[0];
    rows.push_back(series.failure ? row.name + " " + Summary(series.failure)
                                  : absl::StrFormat("%s=%.5g%s%s", row.name, series.values[0],
                                                    row.is_time ? " ns/" : " ", row.unit));
  }
  return rows;
}

// Catch2 pads its lines with spaces, for which a $ stands in these tests.
std::string TestCase(const std::string& title, const std::string& table) {
  const std::string dashes = std::string(79, '-') + "\n";
  return dashes + title + "\n" + dashes + "a.cc:11\n" + std::string(79, '.') + "\n" +
         absl::StrReplaceAll(table, {{"$", std::string(45, ' ')}, {"---\n", dashes}});
}

const std::string kAnalysed = R"(
benchmark name                       samples       iterations    est run time
                                     mean          low mean      high mean
                                     std dev       low std dev   high std dev
---
)";

const std::string kCatch2Output =
    TestCase("Fibonacci",
             kAnalysed +
                 R"(insert                                         100             3     362.82 us
                                        26.3159 us    24.9754 us    30.2972 us
                                        2.65734 us    19.9428 ns    3.26876 us
$
a name that is so long that it has$
to be wrapped, size 100 200                    100           164     255.84 us
                                        310.657 ns    310.073 ns    311.046 ns
                                       0.552405 ns   0.385343 ns   0.687052 ns
$chatter 1 2
chatter that looks like a name       and a count
std::unordered_map<std::string,std:$
:vector<int>>::$
emplace                                        100           162      2.596 m
                                           1.5 m      330.494 ns    331.979 ns
                                       0.932082 ns  0.0740741 ns    1.18241 ns
abcdefghijklmnopqrstuvwxyzabcdefgh-$
ijkl                                 it talks
as it warms up           100            12     256.32 us and as it runs

                                        347.317 ns    344.967 ns      350.7 ns
                                        3.13909 ns    1.52443 ns    4.53156 ns
)") +
    TestCase("Maps\n  small",
             kAnalysed +
                 R"(insert                                         100             1    21.3674 ms
                                        2.83739 ms    2.06164 ms     5.1589 ms
                                        1.54788 ms    365.165 ns     1.8969 ms
throws                               Benchmark failed (no disk)
cut                                            100             1    21.3674 ms
)");

TEST(Catch2Rows, AreTheMeansUnderTheirWholeNames) {
  const auto expected = ElementsAre(
      "Fibonacci: insert=26316 ns/",
      "a name that is so long that it has to be wrapped, size 100 200=310.66 ns/",
      "std::unordered_map<std::string,std::vector<int>>::emplace=9e+10 ns/",
      "abcdefghijklmnopqrstuvwxyzabcdefghijkl=347.32 ns/", "Maps small: insert=2.8374e+06 ns/",
      "throws reported \"no disk\"", "cut printed no mean in \"cut\"");
  EXPECT_THAT(Rows("catch2", kCatch2Output), expected);
  EXPECT_THAT(
      Rows("catch2", absl::StrReplaceAll(kCatch2Output, {{"est run time", "estimated"},
                                                         {"\n", "\r\n"},
                                                         {"Maps", "\033[0;37mMaps\033[0m"}})),
      expected);
}

TEST(Catch2Rows, NeedNoAnalysis) {
  EXPECT_THAT(Rows("catch2", TestCase("A", R"(
benchmark name                            samples    iterations          mean
---
fib 10                                         100           122    348.305 ns chatter
size 100 200                                   100             1    24.6182 us
)")),
              ElementsAre("fib 10=348.31 ns/", "size 100 200=24618 ns/"));
}

const std::string kNanobenchOutput = R"(
|               ns/op |                op/s |    err% |     total | benchmark
|--------------------:|--------------------:|--------:|----------:|:----------
|              285.87 |        3,498,125.70 |    2.9% |      0.01 | `fib ``10`` | x`
chatter
|        5,077,705.00 |              196.94 |   28.2% |      0.02 | :wavy_dash: `noisy` (Unstable with ~1.0 iters. Increase `minEpochIterations` to e.g. 10)
|                   - |                   - |       - |         - | :boom: `gone` (iterations overflow. Maybe your code got optimized away?)

| relative |             ns/byte |              byte/s |    err% |        ins/byte |        cyc/byte |    IPC |       bra/byte |   miss% |     total | Hashing
|---------:|--------------------:|--------------------:|--------:|----------------:|----------------:|-------:|---------------:|--------:|----------:|:--------
|   100.0% |                0.07 |   14,542,662,813.11 |    0.8% |            0.50 |            0.22 |  2.273 |           0.06 |    0.1% |      0.02 | `noisy`

| complexityN |             tick/op |                op/s |    err% |     total | Scaling
|------------:|--------------------:|--------------------:|--------:|----------:|:--------
|       5,000 |                3.19 |          313,378.72 |    1.0% |      0.02 | `fib`

|   coefficient |   err% | complexity
|--------------:|-------:|------------
| 6.6647029e-09 |   2.1% | `O(n)`
)";

TEST(NanobenchRows, HaveTheirUnitsAndAllTheDigitsThatWerePrinted) {
  EXPECT_THAT(Rows("nanobench", kNanobenchOutput),
              ElementsAre("fib `10` | x=285.87 ns/op", "benchmark: noisy=5.0777e+06 ns/op",
                          StartsWith("gone reported \"(iterations overflow"),
                          "Hashing: noisy=0.068763 ns/byte", "fib/5000=3191 ns/op"));
}

TEST(MatchedRows, ConvertTimesAndKeepOtherUnits) {
  EXPECT_THAT(Rows(R"(^(\S+) (\S+) ?(\S*))",
                   "\xEF\xBB\xBF"
                   "a 1,250.5 us\r\nb 2 seconds\nc 3e2 MB/s\nd 0\ne 7 µs/op"),
              ElementsAre("a=1.2505e+06 ns/", "b=2e+09 ns/", "c=300 MB/s", "d=0 ", "e=7000 ns/op"));
}

TEST(MatchedRows, HaveTheirWholeUnitWhateverThePatternTakes) {
  EXPECT_THAT(Rows("^([a-z]) ([0-9.]+)", "a 900 usec\nb 1.8M\nc 5 (ms)\nd 7 MB/s, so far\ne 1 2"),
              ElementsAre("a=9e+05 ns/", "b=1.8 M", "c=5e+06 ns/", "d=7 MB/s", "e=1 "));
  EXPECT_THAT(
      Rows("^([a-z]) ([0-9]+)", "a 9k ops/s\nb 9 ops per second\nc 9 MB / s\nd 9 ms per op in all"),
      ElementsAre("a=9 k ops/s", "b=9 ops/second", "c=9 MB/s", "d=9e+06 ns/op"));
  EXPECT_THAT(Rows("^(a) ([0-9]+) (MB)", "a 7 MB/s"), ElementsAre("a=7 MB/s"));
}

TEST(PrintedRows, AreRatesByTheirUnits) {
  for (const char* unit :
       {"MB/s", "ops/ms", "B/min", "items_per_second", "requests per sec", "Mbps", "FPS"})
    EXPECT_TRUE((PrintedBenchmark{.name = "", .unit = unit}.IsRate())) << unit;
  for (const char* unit : {"", "B", "ops", "steps", "B/op", "cycles/search"})
    EXPECT_FALSE((PrintedBenchmark{.name = "", .unit = unit}.IsRate())) << unit;
}

TEST(NanobenchRows, DoNotVanishWithoutAName) {
  EXPECT_THAT(Rows("nanobench",
                   "| ns/op | op/s | err% | total | T\n|--:|--:|--:|--:|:--\n"
                   "| 1.00 | 9.00 | 1.0% | 0.01 | `two\nlines`\n| chatter\n"),
              ElementsAre(HasSubstr("printed no name in \"| 1.00")));
}

TEST(MatchedRows, ShowTheLineOfWhatIsNoUsableNumber) {
  EXPECT_THAT(
      Rows(R"(^(\S+) (\S+))", "a nan\nb inf\nc -1\nd 1,5\ne 1e30\nf 1\nf 2"),
      ElementsAre("a printed no finite number in \"a nan\"", HasSubstr("\"b inf\""),
                  "c printed a negative number in \"c -1\"", HasSubstr("\"d 1,5\""),
                  HasSubstr("too large"), "f printed that name twice, in \"f 1\" and \"f 2\""));
}

TEST(MatchedRows, NeverTakeAPartOfANumber) {
  for (const char* line :
       {"a 1.2e+06", "a 1,234", "a 1m2.000s", "a 1:02.00", "a 1_200", "a 1'200", "a 1\u202F200"})
    EXPECT_THAT(Rows("^(a) ([0-9.]+)", line), ElementsAre(HasSubstr("takes only"))) << line;
  for (const char* line : {"a 1m2.000s", "a 1:02.000s", "a -2.000s"})
    EXPECT_THAT(Rows(R"(^(a).*[^0-9]([0-9]+\.[0-9]+)s)", line),
                ElementsAre(HasSubstr("takes only")))
        << line;
  EXPECT_THAT(Rows("^(sort1)[:-]([0-9]+)", "sort1:23"), ElementsAre("sort1=23 "));
  EXPECT_THAT(Rows("^(a).*([0-9]+)", "a 123"), ElementsAre(HasSubstr("takes only \"3\"")));
  EXPECT_THAT(Rows("^(a),[0-9]+,([0-9]+)", "a,1,23,456"), ElementsAre("a=23 "));
}

TEST(PrintedRows, AreMatchedUpBetweenSidesAndRuns) {
  SampleTable table(2);
  const PrintedRow first = {.name = "a", .title = "One", .value = 1};
  const PrintedRow second = {.name = "a", .title = "Two", .value = 2};
  const PrintedRow in_bytes = {.name = "b", .value = 1, .unit = "B"};
  const PrintedRow in_kilobytes = {.name = "b", .value = 1, .unit = "KB"};
  table[0].printed = {{first, in_bytes}, {first, in_bytes}};
  table[1].printed = {{first, second, in_kilobytes}, {first, in_kilobytes}};
  const std::vector<PrintedBenchmark> rows = ByName(table);
  ASSERT_THAT(NamesOf(rows), ElementsAre("One: a", "b", "Two: a"));
  EXPECT_THAT(rows[0].sides[1].values, ElementsAre(1, 1));
  EXPECT_EQ(rows[1].sides[1].failure.kind, Failure::kAmbiguous);
  EXPECT_EQ(rows[2].sides[0].failure.kind, Failure::kAbsent);
  EXPECT_EQ(Summary(rows[2].sides[1].failure), "printed it in only 1 of 2 runs");
}

TEST(ChooseReader, RecognisesAHarnessButNotADocumentThatQuotesOne) {
  const auto sought = [](const std::string& one, const std::string& other) {
    const std::optional<RowReader> reader = ChooseReader("", {one, other});
    return reader ? reader->Sought() : "nothing";
  };
  const auto again = [](const std::string& text) {
    return absl::StrReplaceAll(text, {{"7", "8"}});
  };
  EXPECT_EQ(sought(kCatch2Output, again(kCatch2Output)), "Catch2's benchmark rows");
  EXPECT_EQ(sought(kCatch2Output, kNanobenchOutput), "Catch2's and nanobench's rows");
  EXPECT_EQ(sought("", kNanobenchOutput), "nanobench's rows");
  EXPECT_EQ(sought(kNanobenchOutput, kNanobenchOutput + "more"), "nothing");
  EXPECT_EQ(sought("err% benchmark name 1", "2"), "nothing");
}

}  // namespace
}  // namespace algorace
