#include "algorace/subjects/benchmark/recording.h"
#include "support.h"

namespace algorace {
namespace {

struct NamedRow : Recorded {
  std::string name;
};

std::vector<NamedRow> Parse(const std::string& rows) {
  std::vector<NamedRow> all;
  for (const auto& [name, run] :
       ParseRecording(R"({"benchmarks": [)" + rows + "]}", "file").benchmarks)
    all.push_back({run, name});
  return all;
}

TEST(Recording, UsesTheClockAndUnitThatTheBenchmarkAskedFor) {
  const auto rows = Parse(R"({"name": "a", "real_time": 1, "cpu_time": 2, "time_unit": "us"},
      {"name": "b/real_time/threads:2", "real_time": 3, "cpu_time": 4, "time_unit": "ms"},
      {"name": "c/manual_time", "real_time": 5, "cpu_time": 6},
      {"name": "d/real_timer", "real_time": 7, "cpu_time": 8})");
  EXPECT_THAT(
      (std::vector{rows[0].times()[0], rows[1].times()[0], rows[2].times()[0], rows[3].times()[0]}),
      ElementsAre(2e3, 3e6, 5, 8));
}

TEST(Recording, TakesGoogleBenchmarksDialect) {
  const auto rows = Parse(
      "{\"name\": \"NaN \\\" [\", \"cpu_time\": 2e-1, \"label\": \"\x01\xFF\", "
      "\"a\": NaN, \"b\": -Infinity, \"c\": false, \"cpu_time\": 9}");
  EXPECT_EQ(rows[0].name, "NaN \" [");
  EXPECT_THAT(rows[0].times(), ElementsAre(0.2));
}

TEST(Recording, GroupsRepetitionsButNotNamesakesOrFits) {
  const auto rows = Parse(R"({"run_name": "a", "family_index": 0, "cpu_time": 1},
      {"run_name": "a", "family_index": 1, "cpu_time": 5},
      {"run_name": "a", "family_index": 0, "run_type": "aggregate", "aggregate_name": "median", "cpu_time": 9},
      {"run_name": "a", "family_index": 0, "cpu_time": 2},
      {"run_name": "fit", "run_type": "aggregate", "aggregate_name": "BigO"})");
  ASSERT_EQ(rows.size(), 2U);
  EXPECT_THAT(rows[0].times(), ElementsAre(1, 2));
  EXPECT_EQ(rows[1].name, "a #2");
}

TEST(Recording, NumbersNamesakesInTheOrderOfRegistration) {
  const auto rows = Parse(
      R"({"name": "a", "family_index": 1, "cpu_time": 5}, {"name": "a", "family_index": 0, "cpu_time": 1})");
  EXPECT_EQ(rows[1].name, "a #2");
  EXPECT_THAT(rows[1].times(), ElementsAre(5));
}

TEST(Recording, TakesNumbersInAnyLocale) {
  for (const std::string numbers :
       {"1,234,567, \"cpu_time\": 2.5e+00", "1.234.567, \"cpu_time\": 2,5e+00",
        "1\u202F234\u202F567, \"cpu_time\": 2,5e+00", "12,34,567,\"cpu_time\": 2.500",
        "1234567.0, \"cpu_time\": 2.5"}) {
    const auto rows = Parse(R"({"name": "a", "iterations": )" + numbers + "}");
    EXPECT_EQ(rows[0].iterations, 1234567) << numbers;
    EXPECT_THAT(rows[0].times(), ElementsAre(2.5)) << numbers;
  }
  EXPECT_EQ(Parse(R"({"name": "a", "cpu_time": 1, "iterations": 1.200})")[0].iterations, 1200);
}

TEST(Recording, KnowsOldAggregatesByTheirNames) {
  const auto rows = Parse(R"({"name": "a", "cpu_time": 1}, {"name": "a_mean", "cpu_time": 7},
      {"name": "a_stddev", "cpu_time": 0}, {"name": "a_BigO"}, {"name": "running_mean", "cpu_time": 2})");
  ASSERT_EQ(rows.size(), 2U);
  EXPECT_THAT(rows[0].times(), ElementsAre(1));
  EXPECT_EQ(rows[1].name, "running_mean");
}

TEST(Recording, KeepsFailuresAndSkips) {
  const auto rows = Parse(R"({"name": "a", "cpu_time": 1}, {"name": "a", "error_occurred": true},
      {"name": "b", "skipped": true, "skip_message": "no GPU"}, {"name": "c", "cpu_time": NaN})");
  EXPECT_EQ(rows[0].failure.kind, Failure::kReported);
  EXPECT_EQ(Summary(rows[1].failure), "skipped it: \"no GPU\"");
  EXPECT_EQ(rows[2].failure.kind, Failure::kNoResult);  // Unlike a message, this is never a skip.
}

TEST(Recording, RefusesWhatItCannotTrust) {
  const auto refusal = [](const std::string& text) {
    return ErrorOf([&] { ParseRecording(text, "file"); });
  };
  EXPECT_EQ(refusal(""), "file is empty");
  EXPECT_THAT(refusal(R"({"benchmarks": [{"name": "a)"), HasSubstr("cut off"));
  EXPECT_THAT(refusal(std::string(100000, '[')), HasSubstr("64 levels"));
  for (const char* text :
       {"[]", R"({"benchmarks": [1]})", R"({"benchmarks": [{"name": 1}]})",
        R"({"benchmarks": [{"name": "a", "score": 1}]})",
        R"({"benchmarks": [{"name": "a", "cpu_time": 1, "time_unit": "days"}]})"}) {
    EXPECT_THAT(refusal(text), StartsWith("file is not Google Benchmark's JSON"));
  }
}

}  // namespace
}  // namespace algorace
