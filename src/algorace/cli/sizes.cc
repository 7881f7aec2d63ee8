#include "algorace/cli/sizes.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <set>
#include <string_view>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "algorace/algorace.h"
#include "algorace/base/quote.h"

namespace algorace::cli {
namespace {

std::optional<uint64_t> Digits(const std::string& text) {
  uint64_t value = 0;
  const bool plain = std::ranges::all_of(text, absl::ascii_isdigit);
  return plain && absl::SimpleAtoi(text, &value) ? std::optional(value) : std::nullopt;
}

// decimal * base^exponent, if that is a whole number of 64 bits.
std::optional<uint64_t> Scaled(const std::string& decimal, std::optional<uint64_t> base,
                               std::optional<uint64_t> exponent) {
  const std::pair<std::string, std::string> parts =
      absl::StrSplit(decimal, absl::MaxSplits('.', 1));
  const std::optional<uint64_t> digits = Digits(parts.first + parts.second);
  if (!digits || !base || !exponent || *exponent > 64) return std::nullopt;
  __uint128_t value = *digits;
  for (uint64_t i = 0; i < *exponent; ++i) {
    if (__builtin_mul_overflow(value, *base, &value)) return std::nullopt;
  }
  for (size_t place = 0; place < parts.second.size(); ++place, value /= 10) {
    if (value % 10 != 0) return std::nullopt;
  }
  return value <= UINT64_MAX ? std::optional(static_cast<uint64_t>(value)) : std::nullopt;
}

}  // namespace

uint64_t ParseSize(const std::string& text) {
  const size_t at = std::min(text.find_first_not_of("0123456789."), text.size());
  const std::string before = text.substr(0, at);
  const std::string after = text.substr(std::min(at + 1, text.size()));
  const char mark = absl::ascii_toupper(static_cast<unsigned char>(text[at]));
  const size_t unit = std::string_view("KMG").find(mark);
  const std::optional<uint64_t> size = mark == '^'   ? Scaled("1", Digits(before), Digits(after))
                                       : mark == 'E' ? Scaled(before, 10, Digits(after))
                                       : unit != std::string::npos && after.empty()
                                           ? Scaled(before, 1024, unit + 1)
                                           : Digits(text);
  if (size) return *size;
  throw Error(
      Quote(text) +
      " is not a size; expected a whole number below 2^64, such as 1000, 10^12, 1e6 or 64K");
}

std::vector<uint64_t> ParseSizes(const std::vector<std::string>& words) {
  std::set<uint64_t> sizes;
  for (const std::string& word : words) {
    const std::vector<std::string> ends = absl::StrSplit(word, absl::MaxSplits("..", 1));
    const uint64_t least = ParseSize(ends.front());
    const uint64_t most = ParseSize(ends.back());
    if (least > most) throw Error("the range " + Quote(word) + " runs backwards");
    sizes.insert({least, most});
    const long double start = std::max<uint64_t>(least, 1);
    const long double span = most / start;
    const int steps = std::max(4, static_cast<int>(std::ceil(std::log2(std::max(span, 1.0L)) / 2)));
    for (int step = 0; step < steps && span > 1; ++step) {
      sizes.insert(static_cast<uint64_t>(std::round(start * std::pow(span, 1.0L * step / steps))));
    }
  }
  return {sizes.begin(), sizes.end()};
}

std::vector<uint64_t> ParseDoublingSizes(const std::vector<std::string>& words) {
  std::set<uint64_t> sizes;
  for (const std::string& word : words) {
    const std::vector<uint64_t> range = ParseSizes({word});
    uint64_t size = range.front();
    for (sizes.insert(size); size <= range.back() / 2 && size < range.back(); sizes.insert(size))
      size = std::max<uint64_t>(2 * size, 1);
  }
  return {sizes.begin(), sizes.end()};
}

}  // namespace algorace::cli
