#include "algorace/base/evidence.h"

#include <algorithm>

#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "algorace/base/quote.h"
#include "algorace/base/tokens.h"

namespace algorace {

std::string Evidence(std::string_view label, std::string_view text, size_t most) {
  const std::string plain =
      absl::StrReplaceAll(std::string(text.substr(0, 2 * most)), {{"\r", ""}});
  std::string shown;
  for (const absl::string_view line : absl::StrSplit(plain, '\n', absl::SkipWhitespace())) {
    const std::string margin = shown.empty() ? std::string(label) + ":" : "";
    const size_t room = most - std::min(most, shown.size());
    absl::StrAppendFormat(&shown, "  %-10s%s\n", margin, Printable(std::string(line), room));
    if (shown.ends_with("...\n")) break;
  }
  return shown.empty() ? absl::StrFormat("  %-10s(nothing)\n", std::string(label) + ":") : shown;
}

std::string AnswerEvidence(std::string_view expected, std::string_view got,
                           const detail::Mismatch& mismatch) {
  // In answers up to this size, a reader sees the difference without being told where it is.
  constexpr size_t kShortAnswerBytes = 60;
  // Lines on which the answers agree are skipped while the expected one is longer than this.
  constexpr size_t kLongAnswerBytes = 200;
  const bool show_place =
      !mismatch.path.empty() && (std::max(expected.size(), got.size()) > kShortAnswerBytes ||
                                 expected == mismatch.around_expected);
  size_t skipped = 0;
  while (expected.size() > kLongAnswerBytes) {
    std::string_view line = expected.substr(0, expected.find('\n'));
    const size_t size = line.size() + 1;
    std::string_view rest = got;
    std::string_view token = TakeToken(line);
    while (!token.empty() && token == TakeToken(rest)) token = TakeToken(line);
    if (!token.empty() || size >= expected.size()) break;
    expected.remove_prefix(size);
    got = rest;
    ++skipped;
  }
  got.remove_prefix(std::min(got.find_first_not_of(" \t\r\n"), got.size()));
  return (skipped > 0
              ? Evidence("agreed", skipped == 1 ? "the first line"
                                                : absl::StrFormat("the first %d lines", skipped))
              : "") +
         Evidence("expected", expected, 250) + Evidence("got", got, 250) +
         (show_place ? Evidence("first at", mismatch.path + ": expected " + mismatch.expected +
                                                ", got " + mismatch.got)
                     : "");
}

}  // namespace algorace
