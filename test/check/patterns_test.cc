#include <random>
#include <set>

#include "algorace/check/check.h"
#include "algorace/check/patterns.h"
#include "support.h"

namespace algorace {
namespace {

using Keys = std::vector<int>;

Race<Keys> Drawing(int (*draw)(Random&)) {
  return {"keys", [=](size_t size, Random& random) {
            Keys keys(size);
            for (int& key : keys) key = draw(random);
            return keys;
          }};
}

Keys Patterned(int (*draw)(Random&), const std::string& pattern, uint64_t size = 4) {
  const Problem problem = RaceAccess::Erase(Drawing(draw));
  Random random(1);
  return detail::As<Keys>(
      MakeInput(problem, FindWorkload(problem, "random:" + pattern), size, random));
}

int ByBetween(Random& random) { return random.Between(10, 99); }
int ByDistribution(Random& random) { return std::uniform_int_distribution(10, 99)(random); }
int ByCast(Random& random) { return static_cast<int>(random()); }
int ByRemainder(Random& random) { return static_cast<int>(random() % 1000); }

TEST(Patterns, LeaveThePlainStreamAsReleased) {
  Random random(1);
  EXPECT_EQ(random(), 0x910A2DEC89025CC1);
  EXPECT_EQ(random(), 0xBEEB8DA1658EEC67);
}

TEST(Patterns, ReachTheEndsOfARange) {
  for (const auto draw : {ByBetween, ByDistribution}) {
    EXPECT_THAT(Patterned(draw, "least"), ElementsAre(10, 10, 10, 10));
    EXPECT_THAT(Patterned(draw, "most"), ElementsAre(99, 99, 99, 99));
    EXPECT_THAT(Patterned(draw, "alternating"), ElementsAre(10, 99, 10, 99));
  }
  EXPECT_THAT(Patterned(ByRemainder, "least"), ElementsAre(0, 0, 0, 0));
  EXPECT_THAT(Patterned(ByCast, "edges", 200), ::testing::IsSupersetOf({INT_MIN, -1, 0, INT_MAX}));
}

TEST(Patterns, AreSortedHoweverADrawIsTakenApart) {
  for (const auto draw : {ByBetween, ByDistribution, ByCast}) {
    Keys rising = Patterned(draw, "rising", 50);
    EXPECT_EQ(std::ranges::adjacent_find(rising, std::greater_equal()), rising.end());
    std::ranges::reverse(rising);
    EXPECT_EQ(Patterned(draw, "falling", 50), rising);
    const Keys few = Patterned(draw, "few", 200);
    EXPECT_EQ(std::set(few.begin(), few.end()).size(), 4U);
  }
  EXPECT_THAT(Patterned(ByBetween, "organ-pipe", 5), ElementsAre(18, 55, 91, 55, 18));
  EXPECT_THAT(Patterned(ByRemainder, "counting"), ElementsAre(0, 1, 2, 3));
  EXPECT_THAT(Patterned(ByRemainder, "countdown"), ElementsAre(3, 2, 1, 0));
}

TEST(Patterns, DoNotHangAGeneratorThatRejectsThem) {
  const auto at_least_500 = [](Random& random) {
    int key = 0;
    while (key < 500) key = ByRemainder(random);
    return key;
  };
  EXPECT_THAT(Patterned(at_least_500, "least"), ::testing::Each(::testing::Ge(500)));
}

TEST(Patterns, LetAnInputKeepItsRandom) {
  const Problem problem =
      RaceAccess::Erase(Race("p", [](size_t, Random& random) { return random(), random; }));
  Random stream(1);
  Random kept = detail::As<Random>(MakeInput(problem, 0, 1, stream));
  const Case input =
      MakeInput(problem, FindWorkload(problem, "random:most"), 1, stream = Random(1));
  EXPECT_EQ(Random(detail::As<Random>(input))(), kept());
}

std::string Explained(const Race<Keys>& race, uint64_t size) {
  const Problem problem = RaceAccess::Erase(race);
  Activity activity;
  const Counterexample found = {1, {Origin::kPooled, 0, size, 2}, {Failure::kWrong}, 0};
  return Explain(problem, {found}, activity).failure.evidence;
}

TEST(Shrinking, NeedsNoHelpFromTheUser) {
  const auto none = [](const Keys&) { return false; };
  const auto large = [](const Keys& keys) { return std::ranges::max(keys) >= 512; };
  EXPECT_THAT(Explained(Drawing(ByRemainder).Add("a", none).Add("b", large), 300),
              ::testing::ContainsRegex("input: +\\[[5-9][0-9][0-9]\\]\n.*before: +\\["));
  const auto three = [](const Keys& keys) { return keys.size() >= 3; };
  EXPECT_THAT(Explained(Drawing(ByBetween).Add("a", none).Add("b", three), 300),
              HasSubstr("input:    [10, 10, 10]\n"));
  EXPECT_THAT(Explained(Drawing(ByCast).SizeLimits(5, 999).Add("a", none).Add("b", three), 300),
              HasSubstr("input:    [0, 0, 0, 0, 0]\n"));
}

TEST(Shrinking, PassesOverAnInputOnWhichTheReferenceThrows) {
  const auto picky = [](const Keys& keys) { return keys[0] == 0 ? throw std::range_error("") : 0; };
  EXPECT_THAT(Explained(Drawing(ByCast).Add("a", picky).Add("b", [](const Keys&) { return 1; }), 9),
              HasSubstr("input:    [1]\n"));
}

template <class Answer>
std::string Confronted(const Answer& expected, const Answer& got) {
  return Explained(Drawing(ByCast)
                       .Add("a", [&](const Keys&) { return expected; })
                       .Add("b", [&](const Keys&) { return got; }),
                   1);
}

TEST(LongAnswers, AreShownAroundTheirFirstDifference) {
  Keys other(1000, 7);
  other[600] = 8;
  EXPECT_THAT(Confronted(Keys(1000, 7), other),
              AllOf(HasSubstr("got:      [... 597 alike, 7, 7, 7, 8, 7, 7, 7, ... 396 more]"),
                    HasSubstr("first at: [600]: expected 7, got 8")));
  EXPECT_THAT(Confronted(Keys(1000, 7), Keys(999, 7)), HasSubstr("[... 996 alike, 7, 7, 7]\n"));
  const std::string text(500, 'a');
  EXPECT_THAT(Confronted(text + "left" + text, text + "right" + text),
              AllOf(HasSubstr("aleftaaa"), HasSubstr("arightaaa"), HasSubstr("[500]")));
}

}  // namespace
}  // namespace algorace
