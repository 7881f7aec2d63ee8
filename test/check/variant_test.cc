// Known-wrong variants, which test the checks.
#include "algorace/check/variant.h"

#include "algorace/problems/digits/digits.h"
#include "algorace/problems/painting/painting.h"
#include "algorace/problems/prizes/prizes.h"
#include "support.h"

namespace algorace {
namespace {

template <class Input, class Answer>
std::string Failure(const char* name, Answer (*solve)(const Input&)) {
  Catalog catalog = BuiltIn();
  catalog.AddVariant(name, Variant<Input, Answer>{"under-test", "", "", "", solve,
                                                  [](const Input&) { return 1.0; }});
  const Problem& problem = CatalogAccess::Find(catalog, name);
  return CheckVariant(problem, problem.FindVariant("under-test"), ThoroughTrials(problem, 9), 9)
      .failure;
}

TEST(CheckVariant, FindsARunThatIsLostBetweenBlocks) {
  const std::string failure = Failure(
      "painting", +[](const painting::Street& street) {
        const auto middle = street.begin() + std::min<std::ptrdiff_t>(64, std::ssize(street));
        painting::Kilograms used = painting::Automaton({street.begin(), middle});
        const painting::Kilograms rest = painting::Automaton({middle, street.end()});
        for (size_t bucket = 0; bucket < used.size(); ++bucket) used[bucket] += rest[bucket];
        return used;
      });
  EXPECT_THAT(failure, AllOf(HasSubstr("against simulation"), HasSubstr("seed 9")));
  const size_t input = failure.find("input:    ") + 10;
  EXPECT_EQ(failure.find('\n', input) - input, 2 * 65U - 1);  // No shorter street shows it.
}

TEST(CheckVariant, FindsCountsOf32Bits) {
  EXPECT_THAT(Failure(
                  "prizes",
                  +[](const prizes::Offer& offer) {
                    prizes::Winnings won = prizes::Division(offer);
                    for (uint64_t& count : won.counts) count &= 0xFFFFFFFF;
                    return won;
                  }),
              AllOf(HasSubstr("against division"), HasSubstr("input:    3\n")));
}

TEST(CheckVariant, ShrinksToTheSmallestFailingNumber) {
  EXPECT_THAT(Failure(
                  "digits",
                  +[](const uint64_t& rooms) {
                    return digits::Table(std::min<uint64_t>(rooms, 123456789012));
                  }),
              HasSubstr("input:    123456789013\n"));
}

TEST(CheckVariant, ComparesTestFilesByTokensAndSparesSlowVariants) {
  const Problem& problem = BuiltIn("digits");
  std::vector<TestFile> tests = {{"a.in", "1", "0 1 0 0 0\r\n0 0 0 0 0 \n"},
                                 {"b.in", "999999999999", "5"}};
  const Checked slow = CheckVariant(problem, kReference, tests);
  EXPECT_EQ(std::tuple(slow.passed, slow.too_slow, slow.failure), std::tuple(1U, 1U, ""));
  EXPECT_THAT(CheckVariant(problem, problem.fastest(), tests).failure,
              StartsWith("wrong answer on b.in"));
}

TEST(ExhibitAnswers, SkipsTheLinesThatAgree) {
  std::string common;
  for (int line = 0; line < 500; ++line) common += "1 2 3\n";
  EXPECT_THAT(ExhibitAnswers(common + "4 5\n" + common, common + "4 6\n" + common),
              AllOf(HasSubstr("the first 500 lines"), HasSubstr("expected: 4 5\n"),
                    HasSubstr("got:      4 6\n")));
}

}  // namespace
}  // namespace algorace
