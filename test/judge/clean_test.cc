// Whole cases on the vector path, against the general path.
#include <sys/mman.h>

#include <map>

#include "absl/strings/str_replace.h"
#include "algorace/base/simd.h"
#include "algorace/check/inputs.h"
#include "algorace/judge/batches.h"
#include "algorace/problems/digits/definition.h"
#include "algorace/problems/painting/definition.h"
#include "algorace/problems/prizes/definition.h"
#include "support.h"
#include "transcript.h"

namespace algorace {
namespace {

// Sizes vary from case to case, and pass what the vector path can hold.
std::string MixedCases(const Problem& problem, Random& random) {
  const uint64_t most = problem.item == "segment" ? 2100
                        : problem.item == "point" ? 300
                                                  : problem.most_size;
  std::string text;
  for (size_t i = 0; i < 400; ++i) {
    const uint64_t size = random.Between<uint64_t>(
        1,
        std::max<uint64_t>(most >> (i / 40 * static_cast<size_t>(std::bit_width(most)) / 10), 1));
    text += Text(problem, WorkloadBatch(problem, i % 4 == 0 ? i / 4 % problem.workloads.size() : 0,
                                        size, 1, random)
                              .cases);
  }
  for (const Problem::FixedCases& fixed : problem.fixed) {
    Cases cases = fixed.make();
    cases.resize(std::min<size_t>(cases.size(), 2200));
    text += Text(problem, cases);
  }
  return text;
}

TEST(CleanCases, GetTheAnswersOfTheGeneralPathOnEveryTarget) {
  for (const Problem* problem : ContestProblems()) {
    Random random(7);
    const std::string text = MixedCases(*problem, random) + "x";  // Its refusal counts the lines.
    const std::string expected = Transcript(*problem, text, false, 512);
    for (const std::string& target : SupportedTargets()) {
      PinTarget(target);
      for (const char* end : {"\n", "\r\n", " \n"})
        EXPECT_TRUE(Transcript(*problem, absl::StrReplaceAll(text, {{"\n", end}}), true, 1 << 16) ==
                    expected)
            << problem->name << " " << target;
    }
  }
  PinTarget(SupportedTargets().front());
}

// A batch skips the tests for leading zeros that its shortest N cannot need.
TEST(CleanCases, OfDigitsAreRightAtTheLeastNOfEachWidth) {
  for (std::string least = "1"; least.size() <= 16; least += '0') {
    std::string text;
    for (int line = 0; line < 70; ++line) text += least + "\n";
    EXPECT_EQ(Transcript(BuiltIn("digits"), text, true, 1 << 16),
              Transcript(BuiltIn("digits"), text, false, 512))
        << least;
  }
}

const std::map<std::string, SolveClean> kFastPaths = {{"painting", painting::PaintAbreast},
                                                      {"prizes", prizes::ExchangeAbreast},
                                                      {"digits", digits::SolveInDecimal}};

TEST(CleanCases, AreTakenAtAll) {
  if (CurrentTarget() == "SCALAR") GTEST_SKIP();
  for (const auto& [name, solve] : kFastPaths) {
    const Problem& problem = BuiltIn(name);
    const std::string cases =
        Text(problem, MakePool(problem, 0, problem.judge_size, Random(1), 40));
    const std::string padded =
        std::string(kCleanPadding, '\0') + cases + std::string(kCleanPadding, '\0');
    const char* cursor = &padded[kCleanPadding];
    Writer writer;
    EXPECT_EQ(solve(cursor, cursor + cases.size(), writer).cases, 40U);
  }
}

// The text ends within a line, and nothing is mapped beyond its padding.
TEST(CleanCases, ReadNoFurtherThanThePadding) {
  constexpr size_t kReadable = 1 << 16;  // A whole number of pages.
  void* const pages =
      mmap(nullptr, 2 * kReadable, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  char* const limit = static_cast<char*>(pages) + kReadable;
  ASSERT_EQ(mprotect(limit, kReadable, PROT_NONE), 0);
  char* const end = limit - kCleanPadding;
  for (const auto& [name, solve] : kFastPaths) {
    for (const std::string start : {"", "256\n", "1\n5\n"}) {
      for (const size_t digits : {1U, 15U, 60U}) {
        for (std::string text = start; text.size() < kReadable / 8;) {
          text += std::string(digits - 1, '0') + "1 ";
          const char* cursor = end - text.size();
          text.copy(end - text.size(), text.size());
          Writer writer;
          EXPECT_EQ(solve(cursor, cursor + 1, writer).cases, 0U) << name;
          solve(cursor, end, writer);
          EXPECT_LE(cursor, end - text.size() + start.size()) << name;
        }
      }
    }
  }
  munmap(pages, 2 * kReadable);
}

TEST(CleanCases, LeaveALongNumberToTheGeneralPath) {
  for (const char* number : {"10000000000000005", "1000000000000005", "4294967301", "2147483648"}) {
    const std::string text = "1\n5\n1 2 3 4 5\n2\n5 " + std::string(number) + "\n1 2 3 4 5\n";
    EXPECT_THAT(Transcript(BuiltIn("prizes"), text, true, 512),
                HasSubstr("in:5:3: \"" + std::string(number) + "\" is too large"));
  }
}

}  // namespace
}  // namespace algorace
