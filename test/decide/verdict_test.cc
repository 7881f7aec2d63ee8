#include "algorace/decide/verdict.h"
#include "absl/strings/str_replace.h"
#include "algorace/base/json.h"
#include "algorace/decide/verdict_file.h"
#include "algorace/os/files.h"
#include "support.h"

namespace algorace {
namespace {

TEST(Verdict, LetsNothingAbsentPassByAccident) {
  const std::vector<Failure> states = {
      {}, {Failure::kCrashed}, {Failure::kSkipped}, {Failure::kAbsent}};
  // Rows are BASE and columns HEAD: ran, failed, skipped, missing.
  const std::vector<std::string> exits = {"-111", "0111", "0101", "0113"};
  for (size_t base = 0; base < 4; ++base) {
    for (size_t head = 0; head < 4; ++head) {
      if (exits[base][head] == '-') continue;
      Finding finding;
      finding = WithoutComparison(finding, states[base], states[head]);
      EXPECT_EQ(ExitStatus(finding), exits[base][head] - '0') << base << " " << head;
    }
  }
}

Change ChangeOf(const Estimate& ratio, double limit) {
  return MakeChange({{70}, {106}}, ratio, limit);
}

TEST(Verdict, FailsIfEitherMetricDoesAndSaysThatTheyDisagree) {
  Finding finding{.name = "a",
                  .time = ChangeOf({1, 0.99, 1.01}, 1.03),
                  .instructions = ChangeOf({1.1, 1.1, 1.1}, 1.03)};
  EXPECT_EQ(JudgeChanges(finding).verdict, Verdict::kSlower);
  EXPECT_THAT(JudgeChanges(finding).note, HasSubstr("its instructions disagree with its time"));
  std::swap(finding.time, finding.instructions);
  EXPECT_EQ(JudgeChanges(finding).verdict, Verdict::kSlower);
  EXPECT_THAT(JudgeChanges(finding).note, HasSubstr("its time disagrees with its instructions"));
}

TEST(Verdict, SaysWhatAnInconclusiveRunCouldHaveResolved) {
  Finding finding{.name = "a", .threshold = 4, .time = ChangeOf({1, 0.8, 1.25}, 1.04)};
  EXPECT_EQ(JudgeChanges(finding).verdict, Verdict::kInconclusive);
  EXPECT_THAT(JudgeChanges(finding).note, HasSubstr("30.0% or more"));
}

TEST(Verdict, SaysThatAClearIntervalIsNotYetConfirmed) {
  Finding finding{.name = "a", .time = ChangeOf({1.5, 1.5, 1.5}, 1.03)};
  finding.time->verdict = Verdict::kInconclusive;
  EXPECT_THAT(JudgeChanges(finding).note, HasSubstr("before that was confirmed"));
}

TEST(Verdict, ShowsTwoTimesThatAgreeWithTheRatio) {
  EXPECT_DOUBLE_EQ(ChangeOf({1.01, 1, 1.02}, 1.03).head, 70.7);
}

const char* const kStored = TEST_FOLDER "/gate/verdict_v1.json";

TEST(StoredVerdict, OfVersion1OpensWhole) {
  for (const char* file : {kStored, TEST_FOLDER "/gate/verdict_release_1.0.json"}) {
    const std::string text = ReadText(file);
    EXPECT_EQ(FormatVerdict(VerdictFrom(ParseStored(text, "file"), "file").value()), text);
  }
}

TEST(StoredVerdict, IsRefusedWhenDamaged) {
  const auto refusal = [](const char* from, const char* to) {
    return ErrorOf([&] {
      VerdictFrom(ParseStored(absl::StrReplaceAll(ReadText(kStored), {{from, to}}), "file"),
                  "file");
    });
  };
  EXPECT_THAT(refusal("\"version\": 1", "\"version\": 2"), HasSubstr("format version 2"));
  EXPECT_THAT(refusal("\"slower\"", "\"slow\""),
              HasSubstr("benchmarks[3].verdict has the wrong type"));
  EXPECT_THAT(refusal("\"low\"", "\"lo\""), HasSubstr("low is missing"));
}

}  // namespace
}  // namespace algorace
