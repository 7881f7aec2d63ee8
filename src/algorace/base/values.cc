// Defines the functions of detail/values.h that are not templates.
#include "algorace/detail/values.h"

#include <cxxabi.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <sstream>

#include "absl/numeric/int128.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "algorace/base/quote.h"

namespace algorace::detail {
namespace {

// The shortest text that reads back as the same number.
std::string Shortest(auto number) {
  std::array<char, 64> text{};
  return {text.data(), std::to_chars(text.data(), text.data() + text.size(), number).ptr};
}

}  // namespace

std::string Spelt(float number) { return Shortest(number); }

std::string Spelt(long double number) {
  // A value that came from a double is printed as one, since a long double would need more digits.
  const auto narrow = static_cast<double>(number);
  return narrow == number ? Shortest(narrow) : Shortest(number);
}

std::string Spelt(Integer number) { return absl::StrFormat("%d", absl::int128(number.value)); }

std::string Quoted(std::string_view text, size_t room) {
  return Quote(text, std::max<size_t>(room, 16));
}

std::string Streamed(const std::function<void(std::ostream&)>& write, size_t room) {
  std::ostringstream out;
  write(out);
  return Printable(out.str(), room);
}

std::string TypeName(const std::type_info& type) {
  const std::unique_ptr<char, void (*)(void*)> name(
      abi::__cxa_demangle(type.name(), nullptr, nullptr, nullptr), std::free);
  return absl::StrReplaceAll(name ? name.get() : type.name(), {{"(anonymous namespace)::", ""}});
}

std::string Opaque(const std::type_info& type) { return absl::StrCat("<", TypeName(type), ">"); }

void Parts::Skip(size_t count) { Add(absl::StrCat("... ", count, " alike")); }

void Parts::Add(const std::string& part) { absl::StrAppend(&text, text.empty() ? "" : ", ", part); }

std::string Parts::Within(const char* open, const char* close) {
  if (hidden > 0) Add(absl::StrCat("... ", hidden, " more"));
  return absl::StrCat(open, text, close);
}

bool Small(long double gap, long double scale, const Tolerance& tolerance) {
  return std::isfinite(gap) && (gap <= tolerance.relative * scale || gap <= tolerance.absolute);
}

bool Near(long double one, long double other, const Tolerance& tolerance) {
  return (std::isnan(one) && std::isnan(other)) ||
         Small(std::abs(one - other), std::max(std::abs(one), std::abs(other)), tolerance);
}

bool Differ(Mismatch& mismatch, const char* path, const std::string& expected,
            const std::string& got) {
  mismatch = {path, expected, got};
  return true;
}

bool DifferAt(Mismatch& mismatch, size_t index) {
  mismatch.path = absl::StrCat("[", index, "]", mismatch.path);
  return true;
}

bool DifferInText(Mismatch& mismatch, std::string_view expected, std::string_view got) {
  // How many characters are shown before the difference.
  constexpr size_t kBefore = 20;
  const auto at = static_cast<size_t>(std::ranges::mismatch(expected, got).in1 - expected.begin());
  if (at <= kBefore) return Differ(mismatch, "", Quoted(expected, 80), Quoted(got, 80));
  Differ(mismatch, "", Quoted(expected.substr(at), 0), Quoted(got.substr(at), 0));
  mismatch.around_expected = "..." + Quoted(expected.substr(at - kBefore), 3 * kBefore);
  mismatch.around_got = "..." + Quoted(got.substr(at - kBefore), 3 * kBefore);
  return DifferAt(mismatch, at);
}

void RefuseToCompare(const std::type_info& type) {
  throw Misuse("answers cannot be compared: give " + TypeName(type) +
               " an operator==, or call Equal()");
}

}  // namespace algorace::detail
