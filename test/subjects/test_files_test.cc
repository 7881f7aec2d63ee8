#include "algorace/subjects/command/test_files.h"
#include "algorace/base/tokens.h"
#include "algorace/os/files.h"
#include "support.h"

namespace algorace {
namespace {

// "input=answer" for each test among these files.
std::vector<std::string> PairedSamples(const std::vector<std::string>& names) {
  const TemporaryFolder folder;
  for (const std::string& name : names) {
    MakeFolder((folder.path() / name).parent_path());
    WriteFile(folder.path() / name, name == "a.out" ? "\177ELF" : "1");
  }
  std::vector<std::string> pairs;
  for (const auto& [input, answer] : FindTests(folder.path(), {"other"})) {
    pairs.push_back(input.lexically_relative(folder.path()).string() + "=" +
                    answer.lexically_relative(folder.path()).string());
  }
  return pairs;
}

TEST(TestFiles, PairsEveryLayout) {
  for (const auto& [input, answer] :
       {std::pair{"x.in", "x.out"},
        {"x.in", "x.ans"},
        {"01", "01.a"},
        {"big", "big.a"},
        {"input01.txt", "output01.txt"},
        {"Input.TXT", "OUTPUT.txt"},
        {"X.IN", "x.Out"},
        {"1.in.txt", "1.out.txt"},
        {"task.in.1", "task.out.1"},
        {"in/1.txt", "out/1.txt"},
        {"in/1", "out/1"},
        {"in/1.in", "out/1.out"},
        {"in/x", "out/x"},
        {"in/a_1.2_big", "out/a_1.2_big"},
        {"in/max_ans.txt", "out/max_ans.txt"},
        {"in/3.in", "out/3.in"},
        {"x.in.2a", "x.out.2a"},
        {"I.2", "O.2"},
        {"001.dat", "001.ans"},
        {"2.in", "2.sol"},
        {"out/failure-1.in", "out/failure-1.out"},
        {"input/input00.txt", "output/output00.txt"},
        {"data/secret/g1/in-order.in", "data/secret/g1/in-order.ans"}}) {
    EXPECT_THAT(PairedSamples({input, answer}), ElementsAre(std::string(input) + "=" + answer));
  }
}

TEST(TestFiles, FindsSubfoldersBesideLooseTestsAndPassesOverTheRest) {
  EXPECT_THAT(
      PairedSamples({"1.in", "1.out", "1.ans", "sample/1.in", "sample/1.ans", "._1.in", ".git/2.in",
                     "other/3.in", "a.out", "input.py", "README.txt", "results.json"}),
      ElementsAre("1.in=1.ans", "sample/1.in=sample/1.ans"));
  EXPECT_THAT(PairedSamples({"x.in", "X.in", "x.out", "X.out"}),
              ElementsAre("X.in=X.out", "x.in=x.out"));
}

TEST(TestFiles, NamesThoseWithoutAPartner) {
  EXPECT_THAT(PairedSamples({"1.in", "2.out", "sample/1.out"}),
              ElementsAre("1.in=", "=2.out", "=sample/1.out"));
  EXPECT_THAT(ErrorOf([] {
                RequirePartners({{"1.in", ""}, {"", "2.out"}});
              }),
              StartsWith("1.in has no answer; 2.out has no input"));
}

TEST(TestFiles, RefusesAnEmptyTestAndNeverReplacesAnother) {
  const TemporaryFolder folder;
  const std::string stem = folder.path() / "x";
  EXPECT_TRUE(WriteTest(stem, " \n", "1"));
  EXPECT_TRUE(WriteTest(stem, " \n", "1"));
  EXPECT_THAT(ErrorOf([&] {
                ReadTest({stem + ".in", stem + ".out"});
              }),
              HasSubstr("x.in is empty"));
  std::filesystem::remove(stem + ".in");
  EXPECT_FALSE(WriteTest(stem, "2", "2"));
  EXPECT_FALSE(std::filesystem::exists(stem + ".in"));
}

TEST(Tokens, MatchWithinAnAbsoluteOrRelativeTolerance) {
  const auto match = [](const char* expected, const char* got) {
    detail::Mismatch mismatch;
    return !TokensDiffer(expected, got, mismatch, 1e-6);
  };
  EXPECT_TRUE(match("YES 0 -2e9 0.1", "YES -0.000001 -2000001999 0.100001"));
  for (const char* got : {"1.000002", "nan", "inf", "1e99999", "0x1", "1 1", "", "1x"})
    EXPECT_FALSE(match("1", got)) << got;
  EXPECT_FALSE(match("YES", "yes"));
  detail::Mismatch mismatch;
  EXPECT_TRUE(TokensDiffer("9007199254740993", "9007199254740992", mismatch, 0));
}

}  // namespace
}  // namespace algorace
