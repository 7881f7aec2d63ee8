#include "algorace/subjects/printed/number.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "algorace/base/decimal.h"
#include "algorace/base/json.h"
#include "algorace/base/quote.h"
#include "algorace/os/pattern.h"

namespace algorace {
namespace {

constexpr size_t kMostShownBytes = 160;

// The stored files take no amount outside these limits, apart from 0.
constexpr double kLeastValue = 1e-17;
constexpr double kMostValue = 1e17;

// Returns 0 for a unit that is not one of time. There are two code points for "micro".
double NanosecondsPer(const std::string& unit) {
  static const std::map<std::string, double> kUnits = {
      {"ps", 1e-3},         {"ns", 1},        {"nsec", 1},      {"nanosecond", 1},
      {"us", 1e3},          {"\u00B5s", 1e3}, {"\u03BCs", 1e3}, {"usec", 1e3},
      {"microsecond", 1e3}, {"ms", 1e6},      {"msec", 1e6},    {"millisecond", 1e6},
      {"s", 1e9},           {"sec", 1e9},     {"second", 1e9},  {"min", 6e10},
      {"minute", 6e10}};
  if (kUnits.contains(unit)) return kUnits.at(unit);
  const std::string singular = unit.substr(0, unit.size() - (unit.ends_with('s') ? 1 : 0));
  return kUnits.contains(singular) ? kUnits.at(singular) : 0;
}

// What 1 in the last digit of a decimal number is worth.
double StepOf(const std::string& number) {
  const size_t end = std::min(number.find_first_of("eE"), number.size());
  const size_t point = number.find('.');
  const double decimals = point < end ? static_cast<double>(end - point - 1) : 0;
  return std::pow(10, (end < number.size() ? ParseDecimal(number.substr(end + 1)) : 0) - decimals);
}

// The text as valid UTF-8, with single spaces between its words.
std::string Squeezed(std::string_view text) {
  std::string squeezed = AsParsed(text);
  absl::RemoveExtraAsciiWhitespace(&squeezed);
  return squeezed;
}

}  // namespace

PrintedRow Misprinted(std::string_view name, std::string_view line, const std::string& flaw) {
  return {
      .name = Squeezed(name),
      .line = Squeezed(line),
      .failure = {Failure::kMisprinted, 0, flaw + " in " + Quote(Squeezed(line), kMostShownBytes)}};
}

PrintedRow RowOf(std::string_view name, std::string_view line, std::string_view number,
                 std::string_view unit) {
  static const Pattern kGrouped(R"(^[1-9][0-9]{0,2}(,[0-9]{3})+(\.[0-9]*)?$)");
  std::string digits = Squeezed(number);
  if (kGrouped.FoundIn(digits)) std::erase(digits, ',');
  const double value = ParseDecimal(digits);
  if (std::isnan(value)) return Misprinted(name, line, "no finite number");
  if (value < 0) return Misprinted(name, line, "a negative number");
  PrintedRow row = {Squeezed(name), "",    Squeezed(line), std::abs(value),
                    StepOf(digits), false, Squeezed(unit)};
  row.unit.erase(row.unit.find_last_not_of(",;.:") + 1);  // Punctuation of the line.
  absl::StrReplaceAll({{" per ", "/"}, {" / ", "/"}}, &row.unit);
  const std::pair<std::string, std::string> parts =
      absl::StrSplit(row.unit, absl::MaxSplits('/', 1));
  if (const double nanoseconds = NanosecondsPer(parts.first); nanoseconds > 0) {
    row.value *= nanoseconds;
    row.step *= nanoseconds;
    row.is_time = true;
    row.unit = parts.second;
  }
  if (row.value == 0 || (row.value >= kLeastValue && row.value <= kMostValue)) return row;
  return Misprinted(name, line, "a number that is too large or too small");
}

}  // namespace algorace
