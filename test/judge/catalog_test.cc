#include "algorace/problems/digits/digits.h"
#include "algorace/problems/prizes/prizes.h"
#include "support.h"

namespace algorace {
namespace {

digits::Variant Named(const std::string& name) {
  return {name, "", "", "", digits::Table, [](const uint64_t&) { return 1.0; }};
}

TEST(Catalog, AddsToACopyOnly) {
  Catalog copy = BuiltIn();
  copy.AddVariant("digits", Named("under-test"));
  EXPECT_EQ(CatalogAccess::Find(copy, "digits").variants.back().name, "under-test");
  EXPECT_NE(BuiltIn("digits").variants.back().name, "under-test");
}

TEST(Catalog, RefusesTheNameOfABuiltInVariant) {
  const prizes::Variant own = {
      "hybrid", "mine", "", "", prizes::Division, [](const prizes::Offer&) { return 1.0; }};
  EXPECT_THAT(ErrorOf([&] { BuiltInCatalog().AddVariant("prizes", own); }), HasSubstr("taken"));
}

TEST(Catalog, RefusesAnUnfitVariant) {
  const auto add = [](const char* problem, const auto& variant) {
    return ErrorOf([&] { BuiltInCatalog().AddVariant(problem, variant); });
  };
  EXPECT_THAT(add("digit", Named("under-test")), HasSubstr("painting, prizes, digits"));
  EXPECT_THAT(add("prizes", Named("under-test")), HasSubstr("other types"));
  EXPECT_THAT(add("prizes", prizes::Variant{}), HasSubstr("needs both"));
  for (const char* name : {"table", "solve-scan", "empty-loop"}) {
    EXPECT_THAT(add("digits", Named(name)), HasSubstr("taken"));
  }
  for (const char* name : {"", "a/b", "a b", "a\nb"}) {
    EXPECT_THAT(add("digits", Named(name)), HasSubstr("printable"));
  }
}

TEST(Problem, RefusesACasePastTheWorkCapAfterAnsweringTheEarlierOnes) {
  std::string answers;
  EXPECT_THAT(
      ErrorOf([&] {
        Solve(BuiltIn("digits"), kReference, FromString("1\n 1000000000000\n2\n"), "in",
              ToString(answers));
      }),
      AllOf(StartsWith("in:2:2: "), HasSubstr("enumeration"), HasSubstr("--variant table")));
  EXPECT_EQ(answers, "0 1 0 0 0 0 0 0 0 0\n");
}

TEST(Problem, WarnsOnlyIfTheFirstLineCountsTheCasesAfterIt) {
  const auto warns = [](const char* name, const char* text) {
    const Problem& problem = BuiltIn(name);
    return !Solve(problem, Fastest(problem), FromString(text), "in", [](std::string_view) {
            }).empty();
  };
  EXPECT_TRUE(warns("digits", "2\n10\n20\n"));
  EXPECT_TRUE(warns("painting", "\n+1,\r\n1 2\r\n"));
  EXPECT_FALSE(warns("digits", "3\n10\n20\n"));
  EXPECT_FALSE(warns("digits", "0\n"));
  EXPECT_FALSE(warns("painting", "1 1\n1 2\n"));
  EXPECT_FALSE(warns("prizes", "1\n5\n1 2 3 4 5\n1\n5\n1 2 3 4 5\n"));
}

}  // namespace
}  // namespace algorace
