#include "algorace/gate/verdict.h"

#include "support.h"

namespace algorace {
namespace {

TEST(Verdict, LetsNothingAbsentPassByAccident) {
  const std::vector<Status> states = {Status{}, Status{Status::kFailed}, Status{Status::kSkipped},
                                      Status{Status::kAbsent}};
  // Rows are BASE and columns HEAD: ran, failed, skipped, missing.
  const std::vector<std::string> exits = {"-111", "0111", "0101", "011-"};
  for (size_t base = 0; base < 4; ++base) {
    for (size_t head = 0; head < 4; ++head) {
      if (exits[base][head] == '-') continue;
      Finding finding;
      JudgeAbsence(finding, states[base], states[head]);
      EXPECT_EQ(ExitStatus(finding), exits[base][head] - '0') << base << " " << head;
    }
  }
}

TEST(Verdict, FailsIfEitherMetricDoesAndSaysThatTheyDisagree) {
  Finding finding{
      .name = "a", .time = Change{{1, 0.99, 1.01}}, .instructions = Change{{1.1, 1.1, 1.1}}};
  JudgeChanges(finding, 1.03, "");
  EXPECT_EQ(finding.verdict, Verdict::kSlower);
  EXPECT_THAT(finding.detail, HasSubstr("disagree"));
}

TEST(Verdict, SaysWhatAnInconclusiveRunCouldHaveResolved) {
  Finding finding{.name = "a", .time = Change{{1, 0.8, 1.25}}};
  JudgeChanges(finding, 1.04, "wait");
  EXPECT_EQ(ExitStatus(finding), 3);
  EXPECT_THAT(finding.detail, HasSubstr("30.0% or more; wait"));
}

}  // namespace
}  // namespace algorace
