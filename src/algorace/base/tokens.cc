#include "algorace/base/tokens.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/ascii.h"
#include "algorace/base/decimal.h"
#include "algorace/base/quote.h"

namespace algorace {
namespace {

bool IsSpace(unsigned char c) {
  constexpr int kDosEndOfFile = 0x1A;  // Ctrl-Z, which ends some old text files.
  return absl::ascii_isspace(c) || c == kDosEndOfFile;
}

bool Within(std::string_view wanted, std::string_view given, double tolerance) {
  const auto expected = ParseDecimal<long double>(wanted);
  const auto got = ParseDecimal<long double>(given);
  constexpr double kRounding = 1 + 1e-6;  // Lets an error of exactly the tolerance pass.
  return std::abs(got - expected) <= tolerance * kRounding * std::max(1.0L, std::abs(expected));
}

}  // namespace

std::string_view TakeToken(std::string_view& text) {
  const auto start = std::ranges::find_if_not(text, IsSpace);
  const auto end = std::find_if(start, text.end(), IsSpace);
  text = {end, text.end()};
  return {start, end};
}

bool TokensDiffer(std::string_view expected, std::string_view got, detail::Mismatch& mismatch,
                  std::optional<double> tolerance) {
  if (expected == got) return false;
  for (size_t number = 1;; ++number) {
    const std::string_view wanted = TakeToken(expected);
    const std::string_view given = TakeToken(got);
    if (wanted != given && !(tolerance && Within(wanted, given, *tolerance))) {
      mismatch = {"word " + std::to_string(number), Quote(wanted), Quote(given)};
      return true;
    }
    if (wanted.empty()) return false;
  }
}

bool SameTokens(std::string_view left, std::string_view right) {
  detail::Mismatch mismatch;
  return !TokensDiffer(left, right, mismatch);
}

}  // namespace algorace
