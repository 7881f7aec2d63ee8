#include "algorace/base/evidence.h"
#include "support.h"

namespace algorace {
namespace {

TEST(ExhibitAnswers, SkipsTheLinesThatAgree) {
  std::string common;
  for (int line = 0; line < 500; ++line) common += "1 2 3\n";
  EXPECT_THAT(AnswerEvidence(common + "4 5\n" + common, common + "4 6\n" + common, {}),
              AllOf(HasSubstr("the first 500 lines"), HasSubstr("expected: 4 5\n"),
                    HasSubstr("got:      4 6\n")));
}

}  // namespace
}  // namespace algorace
