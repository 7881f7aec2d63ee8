#include "algorace/growth/declared.h"

#include <algorithm>
#include <charconv>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "algorace/os/pattern.h"

namespace algorace {
namespace {

using Text = absl::string_view;

// Reduces lower-case text to its factors, in one spelling and without separators. For example, "o(n
// * lg n) expected" becomes "nlogn".
std::string Normalised(Text text) {
  std::string normal(text);
  for (const Text filler :
       {"amortized", "amortised", "average", "expected", "typically", "typical", "usually",
        "at worst",  "worst",     "-case",   "case",     "time",      "on the",  " on ",
        "in the",    "big-",      " ",       ":",        "\\",        "θ",       "Θ",
        "theta",     "~",         "_",       "₀",        "₁",         "₂"})
    absl::StrReplaceAll({{filler, ""}}, &normal);
  // clang-format off
  absl::StrReplaceAll(
      {{"constant", "1"}, {"logarithmic", "logn"}, {"linearithmic", "nlogn"}, {"linear", "n"},
       {"quadratic", "n^2"}, {"cubic", "n^3"}, {"exponential", "2^n"}, {"²", "^2"}, {"³", "^3"},
       {"ⁿ", "^n"}, {"**", "^"}, {"√", "sqrt"}, {"lg", "log"}, {"ln", "log"}, {"log2", "log"},
       {"log10", "log"}, {"(1/2)", "0.5"}, {"(3/2)", "1.5"}, {"(5/2)", "2.5"}, {"o(", ""}, {"(", ""},
       {")", ""}, {"{", ""}, {"}", ""}, {"*", ""}, {"·", ""}, {"×", ""}},
      &normal);
  // clang-format on
  return normal;
}

std::optional<double> TakeNumber(Text& text) {
  double number = 0;
  if (text.empty() || !absl::ascii_isdigit(static_cast<unsigned char>(text[0]))) return {};
  const char* end = std::from_chars(text.data(), text.data() + text.size(), number).ptr;
  text.remove_prefix(static_cast<size_t>(end - text.data()));
  return number;
}

// Parses one term of normalised text, such as "3n^2logn".
std::optional<Order> ReadProduct(Text text) {
  constexpr double kLogsLimit = 100;
  const auto take = [&](Text word) { return absl::ConsumePrefix(&text, word); };
  const auto exponent = [&] { return take("^") ? TakeNumber(text).value_or(NAN) : 1; };
  if (text.empty()) return std::nullopt;
  if (absl::StrContains(text, "^n") || absl::StrContains(text, "n!")) return kExponential;
  double power = 0;
  double logs = 0;
  while (!text.empty()) {
    if (take("n")) {
      power += exponent();
    } else if (take("sqrtn")) {
      power += 0.5;
    } else if (take("loglog") || take("log")) {  // Counts cannot tell these two apart.
      const double before = exponent();
      logs += take("n") ? before * exponent() : NAN;
    } else if (power + logs > 0 || !TakeNumber(text)) {  // A constant comes first.
      return std::nullopt;
    }
  }
  if (std::isnan(power) || !(logs < kLogsLimit)) return std::nullopt;
  return Order{power, static_cast<int>(std::ceil(logs))};
}

// The order of a sum is that of its highest term.
std::optional<Order> ReadSum(const std::string& text) {
  Order most;
  for (const Text term : absl::StrSplit(text, '+')) {
    const std::optional<Order> order = ReadProduct(term);
    if (!order) return std::nullopt;
    most = std::max(most, *order);
  }
  return most;
}

bool NamesACase(Text part) {
  static const Pattern kCase("worst|average|expected|amorti[sz]ed|best|typical|usual");
  return kCase.FoundIn(std::string(part));
}

}  // namespace

std::optional<Declared> ReadDeclared(std::string_view text) {
  const std::string parts = absl::StrReplaceAll(
      absl::AsciiStrToLower(std::string(text)),
      {{" but ", ","}, {" and ", ","}, {" (o(", ",o("}, {" (θ(", ",o("}, {" (Θ(", ",o("}});
  std::optional<Order> usual;
  std::optional<Order> worst;
  for (const Text part : absl::StrSplit(parts, absl::ByAnyChar(",;"))) {
    const auto has = [&](Text word) { return absl::StrContains(part, word); };
    std::optional<Order>& bound = has("worst") ? worst : usual;
    if (bound || has("space") || has("memory") || has("best") || (worst && has("steps"))) continue;
    // Two bounds side by side would be read as their product.
    if (Pattern(R"((o|θ|Θ)\([^+*]*(o|θ|Θ)\()").FoundIn(std::string(part))) return std::nullopt;
    bound = ReadSum(Normalised(part));
    if (!bound && (!worst || NamesACase(part))) return std::nullopt;
  }
  if (!usual && !worst) return std::nullopt;
  return Declared{usual ? *usual : *worst, worst ? *worst : *usual};
}

std::pair<std::string, std::string> SplitSteps(const std::string& declared) {
  const size_t last = declared.rfind("; ");
  if (last == std::string::npos || NamesACase(absl::AsciiStrToLower(declared.substr(last))))
    return {declared, ""};
  return {declared.substr(0, last), declared.substr(last + 2)};
}

bool Outgrows(const Series& series, Order bound) {
  constexpr double kSamePowerTolerance = 0.045;
  if (bound == kExponential) return false;
  if (const std::optional<Order> order = NearestOrder(series)) {
    const bool same_power = std::abs(order->power - bound.power) < kSamePowerTolerance;
    return same_power ? order->logs > bound.logs : order->power > bound.power;
  }
  // With no clear order, the log-log slope has to exceed the bound's by half a power, both over the
  // last two steps and over the two before them.
  constexpr double kLeastExcessSlope = 0.5;
  constexpr size_t kLeastSizes = 7;
  constexpr double kScale = 1e9;  // Makes the slack that Slope adds to each amount negligible.
  const auto gains = [&](size_t back) {
    const size_t to = series.sizes.size() - 1 - back;
    const Series allowed = {"",
                            {series.sizes[to - 2], series.sizes[to]},
                            {kScale * bound.At(static_cast<double>(series.sizes[to - 2])),
                             kScale * bound.At(static_cast<double>(series.sizes[to]))}};
    return Slope(series, to - 2, to) > Slope(allowed, 0, 1) + kLeastExcessSlope;
  };
  return series.sizes.size() >= kLeastSizes && gains(0) && gains(2);
}

bool StaysWithin(const Series& series, Order bound) {
  const std::optional<Order> nearest = NearestOrder(series);
  if (!nearest || Outgrows(series, bound)) return false;
  return OrderOf(series) || bound.logs > 0 || nearest < bound;
}

}  // namespace algorace
