#include "algorace/decide/results.h"
#include "absl/strings/str_replace.h"
#include "algorace/os/files.h"
#include "support.h"

namespace algorace {
namespace {

std::string Version1() { return ReadText(TEST_FOLDER "/rank/results_v1.json"); }

TEST(Results, OpensAFileOfTheFirstReleaseWhole) {
  const std::string text = ReadText(TEST_FOLDER "/rank/results_release_1.0.json");
  EXPECT_EQ(FormatResults(ParseResults(text, "file")), text);
}

// results_v1.json has every field of version 1, and never changes.
TEST(Results, OpensVersion1Whole) {
  const Results results = ParseResults(FormatResults(ParseResults(Version1(), "file")), "copy");
  const auto squeezed = [](const std::string& json) {
    return absl::StrReplaceAll(json, {{" ", ""}, {"\n", ""}, {".0,", ","}, {".0\n", ""}});
  };
  EXPECT_EQ(squeezed(FormatResults(results)), squeezed(Version1()));
  EXPECT_EQ(results.races[0].heats[1].size, 1'000'000'000'000'000'000U);
}

TEST(Results, KeepsTheFieldsThatWereAddedSince) {
  Results results = ParseResults(Version1(), "file");
  results.context.warnings = {"careful"};
  RaceResult& problem = results.races[0];
  problem.comparisons = 6;
  problem.real_time = true;
  problem.entrants[0].compiler = "Clang";
  problem.entrants[0].flags = "-O1";
  problem.heats[0].table[0].At(Metric::kPrepareTime) = {2.5};
  const std::string text = FormatResults(ParseResults(FormatResults(results), "copy"));
  for (const char* part :
       {"careful", "\"comparisons\": 6", "\"real_time\": true", "Clang", "-O1", "2.5"}) {
    EXPECT_THAT(text, HasSubstr(part));
  }
}

TEST(Results, NamesTheDamage) {
  const auto refusal = [](const char* from, const char* to) {
    return ErrorOf([&] { ParseResults(absl::StrReplaceAll(Version1(), {{from, to}}), "file"); });
  };
  EXPECT_THAT(refusal("\"version\": 1", "\"version\": 2"), HasSubstr("format version 2"));
  EXPECT_THAT(refusal("algorace-results", "other"), HasSubstr("not a results file"));
  EXPECT_THAT(refusal("}]\n}", ""), HasSubstr("cut off"));
  EXPECT_THAT(refusal("\"cpu\"", "\"gpu\""), HasSubstr("context.cpu is missing"));
  EXPECT_THAT(refusal("\"size\": 10,", "\"size\": -1,"),
              HasSubstr("races[0].size has the wrong type"));
  EXPECT_THAT(refusal("[80,", "[NaN,"), HasSubstr("nanoseconds[0]"));
  EXPECT_THAT(refusal("[80,", "[0,"), HasSubstr("zero"));
  EXPECT_THAT(refusal("[80,", "["), HasSubstr("lacks samples"));
  EXPECT_THAT(refusal("{\"skipped\": \"wrong\"},", ""), HasSubstr("an entry per entrant"));
  EXPECT_THAT(refusal("\"baseline\": \"plain\"", "\"baseline\": \"x\""), HasSubstr("baseline"));
}

}  // namespace
}  // namespace algorace
