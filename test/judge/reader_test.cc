#include "algorace/judge/reader.h"
#include "absl/strings/str_replace.h"
#include "algorace/base/simd.h"
#include "algorace/judge/batches.h"
#include "algorace/random.h"
#include "support.h"
#include "transcript.h"

namespace algorace {
namespace {

std::string Read(const std::string& problem, const std::string& text) {
  std::string said = Transcript(BuiltIn(problem), text, true, 4096);
  EXPECT_EQ(Transcript(BuiltIn(problem), text, false, 4, 1), said) << "byte by byte";
  return said;
}

std::string Utf16(const std::u16string& text, bool big_endian) {
  std::string bytes;
  for (const char16_t unit : u"\uFEFF" + text) {
    bytes += {static_cast<char>(big_endian ? unit >> 8 : unit),
              static_cast<char>(big_endian ? unit : unit >> 8)};
  }
  return bytes;
}

TEST(Reader, GivesTheCleanAnswerForEveryAcceptedForm) {
  for (const Problem* problem : ContestProblems()) {
    Random random(1);
    const std::string& name = problem->name;
    const std::string clean =
        Text(*problem, WorkloadBatch(JudgeOf(*problem).original, 0, 40, 3, random).cases);
    const auto with = [&](const char* space, const char* line_end) {
      return absl::StrReplaceAll(clean, {{" ", space}, {"\n", line_end}});
    };
    const std::u16string wide(clean.begin(), clean.end());
    std::vector<std::string> forms = {
        with(" ", "\r\n"),
        with(" ", "\r\r\n"),
        with(" ", "\r"),
        with(" \t ", " \n\n \t\n "),
        with("\u00A0", "\u202F\n"),
        "+" + with(" +", "\n"),
        ('"' + with("\" \"", "\"\n\"")).substr(0, with("\" \"", "\"\n\"").size()),
        clean + "\x1A",
        clean + "\x1A\r\n",
        clean.substr(0, clean.size() - 1),
        "\xEF\xBB\xBF" + clean,
        Utf16(wide, false),
        Utf16(wide, true)};
    if (JudgeOf(*problem).takes_separators) {
      forms.insert(forms.end(), {with(",", "\n"), with(" ; ", ";;\n;;;\n"), with(", ", ",\r\n,;\n"),
                                 '"' + with("\",\"", "\",\"\"\n\"") + '"'});
    }
    if (name != "painting") forms.push_back(std::string(100, '0') + with(" 00", "\n"));
    for (const std::string& form : forms) {
      EXPECT_EQ(Read(name, form), BuiltIn().Solve(name, clean)) << form;
    }
    for (const char* nothing : {"", "\n \n", "\xEF\xBB\xBF", "\xFF\xFE", "\x1A"}) {
      EXPECT_EQ(Read(name, nothing), "");
    }
  }
}

TEST(Reader, LetsLinesBreakFreelyInsideAPrizesCase) {
  for (const char* text :
       {"3 3 10 4 2 4 10 15 20", "3 3\n10\n4\n2 4\n10\n15 20", "3 3 10 4\n2 4 10 15 20"}) {
    EXPECT_EQ(Read("prizes", text), "1 1 1 0 0\n1\n") << text;
  }
}

TEST(Reader, AcceptsValuesAtTheLimits) {
  EXPECT_EQ(
      Read("prizes",
           "2\n2147483642 2147483647\n2147483643 2147483644 2147483645 2147483646 2147483647"),
      "0 0 0 0 1\n2147483642\n");
  EXPECT_THAT(Read("digits", "1000000000000000000"),
              StartsWith("1688888888888888907 1800000000000000001 1800000000000000000 "));
}

TEST(Reader, RefusesWithPositionAndCause) {
  const std::vector<std::array<std::string, 3>> refusals = {
      {"painting", "Streets\n",
       R"(in:1:1: "Streets" is not a number; expected a segment's mark from 0 to 9)"},
      {"painting", "1\r\r\n3 10 4", "1 0 0 0 0\nin:2:3: \"10\" has more than one digit"},
      {"painting", "\r\r1 05", R"(in:3:3: "05" has more than one digit)"},
      {"painting", "1\u00A0\u202F2 x", R"(in:1:6: "x")"},
      {"painting",
       "\xEF\xBB\xBF"
       "1 -2",
       R"(in:1:3: "-2" is negative)"},
      {"painting", "9,7,,3", R"(in:1:5: "," ends an empty cell)"},
      {"painting", " ;3", R"(in:1:2: ";" ends an empty cell)"},
      {"painting", "1,0;3,0", R"(in:1:4: ";" follows ",")"},
      {"painting",
       "1 2\x1A"
       "3",
       R"(in:1:4: "\x1a" (Ctrl-Z) has text after it)"},
      {"painting", "1 \x1B[2J\xFF", R"(in:1:3: "\x1b[2J\xff")"},
      {"painting", "1 +", R"(in:1:3: "+" is not a number)"},
      {"prizes", "99999999999\n",
       R"(in:1:1: "99999999999" is too large; expected n from 0 to 100000000)"},
      {"prizes", "100000000\n1 2\n\n \n", "in:2:4: the case is cut short; expected a point value"},
      {"prizes", "1\n2147483648", R"(in:2:1: "2147483648" is too large)"},
      {"prizes", "1\n5\n0 1 2 3 4", R"(in:3:1: "0" is too small)"},
      {"prizes", "1\n5\n2 4 4 5 6\n", R"(in:3:5: "4" is too small; expected increasing prices)"},
      {"prizes", "0\n2147483647 5 6 7 8\n", R"(in:2:12: "5" is too small)"},
      {"prizes", "2\n1 1 1\n2 4 10 15 20", R"(in:2:5: "1" would be a price, since n is 2)"},
      {"prizes", "4\n1 1 1\n2 4 10 15 20", R"(in:3:3: "4" would be a price)"},
      {"prizes", "1 1 2 3\n4 5 6", R"(in:2:1: "4" would be a price)"},
      {"prizes", "1\n5\n1 2 3 4 5 6", R"(in:3:11: "6" follows the fifth price)"},
      {"digits", "1e12", R"(in:1:1: "1e12" is not a whole number in plain digits)"},
      {"digits", std::string("1\0002\0", 4),
       R"(in:1:1: "1\x002\x00" has a NUL byte, as in UTF-16)"},
      {"digits", "12\u200B", R"(in:1:1: "12\u200b" has an invisible character)"},
      {"digits", "12 \uFEFF", R"(in:1:4: "\ufeff" has an invisible character, and follows N)"},
      {"digits", R"("12)", R"(in:1:1: ""12" is not a number)"},
      {"digits", R"("1"2")", R"(in:1:1: ""1"2"" is not a number)"},
      {"painting", R"("1","","2")", R"(in:1:7: "," ends an empty cell)"},
      {"digits", "1.5", R"(in:1:1: "1.5" is not a whole number)"},
      {"digits", "1,000,000", R"(in:1:1: "1,000,000" has a comma)"},
      {"digits", "1 000 000", R"(in:1:3: "000" follows N)"},
      {"digits", "1000000000000000001", R"(in:1:1: "1000000000000000001" is too large)"},
      {"digits", "18446744073709551628", R"(in:1:1: "18446744073709551628" is too large)"},
      {"digits", std::string(99, '7'), "in:1:1: \"" + std::string(40, '7') + "...\" is too large"},
      {"digits", Utf16(u" \U0001F600", false), "in:1:2: \"\U0001F600\""},
      {"digits",
       Utf16(u"1\xD800"
             u"23",
             true),
       "in:1:1: \"1\uFFFD23\""},
      {"digits", Utf16(u"1", false) + "2", "in:1:1: \"1\uFFFD\""},
  };
  for (const auto& [problem, text, refusal] : refusals)
    EXPECT_THAT(Read(problem, text), StartsWith(refusal));
}

TEST(Reader, DoesNotReadAnEndlessWrongToken) {
  const auto zeros = [](std::span<char> room) {
    std::ranges::fill(room, '\0');
    return room.size();
  };
  EXPECT_THAT(ErrorOf([&] { Solve(BuiltIn("digits"), 0, zeros, "in", [](std::string_view) {}); }),
              StartsWith(R"(in:1:1: "\x00)"));
}

TEST(Reader, AnswersBeforeItWaitsForMore) {
  for (const std::string line : {"1\n", "1\r"}) {
    std::string answers;
    const Source first = FromString(line);
    const auto terminal = [&](std::span<char> room) {
      const size_t size = first(room);
      EXPECT_EQ(answers, size > 0 ? "" : "1 0 0 0 0\n");
      return size;
    };
    Solve(BuiltIn("painting"), 0, terminal, "in", ToString(answers));
  }
}

// Puts each oddity at each place of a text, and slides the buffer's edge along with it.
TEST(Reader, SaysTheSameOnBothPathsAcrossBufferEdges) {
  const std::array<std::string, 12> oddities = {"",
                                                " ",
                                                "\r\n",
                                                "\r\r\n",
                                                "\n",
                                                "\t",
                                                ",",
                                                "x",
                                                "0",
                                                "\u00A0",
                                                "99999999999999999",
                                                std::string(1, '\0')};
  for (const std::string& target : SupportedTargets()) {
    PinTarget(target);
    for (const Problem* problem : ContestProblems()) {
      Random random(4);
      std::string clean;
      const uint64_t size = problem->item == "segment" ? 70
                            : problem->item == "point" ? 9
                                                       : 1ULL << 30;
      while (clean.size() < 400)
        clean += Text(*problem, WorkloadBatch(*problem, 0, size, 1, random).cases);
      for (size_t place = 0; place < 200; ++place) {
        for (const std::string& oddity : oddities) {
          const std::string text = clean.substr(0, place) + oddity + clean.substr(place);
          const std::string general = Transcript(*problem, text, false, 512);
          for (const size_t buffer :
               {size_t{1024}, std::max<size_t>(place + random.Between<size_t>(0, 3), 4)}) {
            ASSERT_EQ(Transcript(*problem, text, true, buffer), general)
                << target << " " << buffer << "\n"
                << text;
          }
        }
      }
    }
  }
  PinTarget(SupportedTargets().front());
}

}  // namespace
}  // namespace algorace
