#include "algorace/decide/acceptance.h"

#include "support.h"

namespace algorace {
namespace {

TEST(Acceptance, HasItsBoundHoweverTheLineIsWrapped) {
  for (const char* text : {"^a/\nup to 25%", "^a/ up\nto 25%.", "^a/ up to\n25 %\nand more"}) {
    const Acceptance acceptance = Acceptance::Read(text);
    EXPECT_EQ(acceptance.pattern.expression(), "^a/") << text;
    EXPECT_EQ(acceptance.percent, 25) << text;
  }
}

TEST(Acceptance, RefusesABoundThatItCannotRead) {
  for (const char* text :
       {"a/|x upto 25%", "a/|x up to 25", "a/|x up to 25,5%", "a/|x 25%", "a/|x up to 25% at most"})
    EXPECT_THAT(ErrorOf([&] { Acceptance::Read(text); }), HasSubstr("cannot read the bound"));
}

TEST(Acceptance, InACommitExcusesASlowdownOnlyUpToABound) {
  const auto excused = [](const char* text, Verdict at_bound) {
    const Acceptance acceptance = Acceptance::Read(text, Commit{"0123456789ab", "Slower"});
    return Excused({.name = "a/1", .verdict = Verdict::kSlower, .time = Change()}, &acceptance,
                   at_bound);
  };
  EXPECT_TRUE(excused("^a/ up to 25%", Verdict::kUnchanged).accepted);
  EXPECT_THAT(excused("^a/\nup to 15%", Verdict::kSlower).note, StartsWith("over the 15%"));
  EXPECT_FALSE(excused("^a/ up to 15%", Verdict::kInconclusive).accepted);
  EXPECT_THAT(excused("^a/", Verdict::kUnchanged).note, HasSubstr("needs a bound"));
}

}  // namespace
}  // namespace algorace
