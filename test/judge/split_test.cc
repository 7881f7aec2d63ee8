// Several threads, on tiny chunks, have to say just what one does.
#include <unistd.h>

#include <array>

#include "absl/strings/str_replace.h"
#include "algorace/judge/split.h"
#include "algorace/os/files.h"
#include "support.h"

namespace algorace {
namespace {

std::string Said(
    const Problem& problem, const std::string& text, const SplitRules& rules,
    const Sink& also = [](std::string_view) {}) {
  const Descriptor file = AnonymousFile();
  ToDescriptor(file.get(), "in")("not this\n" + text);
  lseek(file.get(), 9, SEEK_SET);
  std::string said;
  const Sink output = [&](std::string_view answers) {
    also(answers);
    said += answers;
  };
  try {
    const std::string warning =
        SolveFile(problem, Fastest(problem), file.get(), "in", output, rules);
    return said + warning + std::to_string(lseek(file.get(), 0, SEEK_CUR));
  } catch (const Error& error) {
    return said + error.what();
  }
}

void ExpectSameAsOneThread(const Problem& problem, const std::string& text) {
  const std::string expected = Said(problem, text, {1});
  for (const SplitRules rules : {SplitRules{2, 1}, {3, 17}, {2, 100}}) {
    ASSERT_EQ(Said(problem, text, rules), expected) << rules.chunk_bytes << "\n" << text;
  }
}

std::string SmallCases(const Problem& problem, Random& random) {
  std::string text;
  while (text.size() < 600) {
    text += problem.show_input(
        problem.workloads[0].generate(random.Between(problem.least_size, uint64_t{5}), random));
  }
  return text;
}

TEST(Split, AnswersEveryFormAsOneThreadDoes) {
  Random random(1);
  for (const Problem* problem : ContestProblems()) {
    const std::string text = SmallCases(*problem, random);
    for (const char* end : {"\n", "\r\n", "\r\r\n", "\r", "\n\n", ",,\n", "\u00a0\n"}) {
      const std::string form = absl::StrReplaceAll(text, {{"\n", end}});
      for (const char* last : {"", "\x1a\n", "x", "1"})
        ExpectSameAsOneThread(*problem, "\xEF\xBB\xBF" + form + last);
    }
    std::string wide = "\xFF\xFE";
    for (const char c : text) wide += {c, '\0'};
    ExpectSameAsOneThread(*problem, wide);
  }
}

TEST(Split, RefusesWhatOneThreadDoesAndWhere) {
  Random random(2);
  const std::array faults = {"x",          "\n", "\n7\n", "\x1a\n", "\n\xEF\xBB\xBF",
                             "\n\xFF\xFE", " 1", ",,"};
  for (const Problem* problem : ContestProblems()) {
    for (size_t trial = 0; trial < 64; ++trial) {
      std::string text = SmallCases(*problem, random);
      const size_t place = random.Between(size_t{0}, text.size() - 1);
      text.insert(trial / 8 % 2 == 0 ? place : text.find('\n', place),
                  faults[trial % faults.size()]);
      ExpectSameAsOneThread(*problem, text);
    }
  }
}

TEST(Split, RecoversFromGuessesThatLookRight) {
  // From its third line on, each case is also the start of a valid one.
  std::string text;
  for (int i = 0; i < 50; ++i) text += "8\n7 7\n0\n1 2 3 4 5\n2 3 4 5 6\n";
  ExpectSameAsOneThread(BuiltIn("prizes"), text);
}

TEST(Split, WarnsOfACountAndPassesOnAFailedWrite) {
  std::string text = "300\n";
  for (int i = 0; i < 300; ++i) text += "12\n";
  EXPECT_THAT(Said(BuiltIn("digits"), text, {2, 16}), HasSubstr("equals the number of cases"));
  int writes = 0;
  const Sink fills = [&](std::string_view) {
    if (++writes == 9) throw Error("full");
  };
  EXPECT_THAT(Said(BuiltIn("digits"), text, {4, 16}, fills), ::testing::EndsWith("1\nfull"));
  EXPECT_EQ(writes, 9);
}

}  // namespace
}  // namespace algorace
