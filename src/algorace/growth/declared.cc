#include "algorace/growth/declared.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "algorace/os/pattern.h"

namespace algorace {
namespace {

bool NamesACase(const std::string& part) {
  static const Pattern kCase("worst|average|expected|amorti[sz]ed|best|typical|usual");
  return kCase.FoundIn(absl::AsciiStrToLower(part));
}

// Splits at semicolons, and at the commas outside brackets. A bracket that was not opened is
// dropped.
std::vector<std::string> PartsOf(const std::string& text) {
  std::vector<std::string> parts(1);
  int depth = 0;
  for (const char c : absl::StrReplaceAll(
           text, {{" but ", ","}, {" and ", ","}, {" (O(", ",O("}, {" (Θ(", ",Θ("}})) {
    if (c == ';' || (c == ',' && depth == 0)) {
      parts.emplace_back();
    } else if (c != ')' || depth > 0) {
      depth += c == '(' ? 1 : c == ')' ? -1 : 0;
      parts.back() += c;
    }
  }
  return parts;
}

// Removes the words that say which case a bound is for, and turns the names of orders into
// formulas.
std::string FormulaIn(std::string part, const std::string& size) {
  const auto replace = [&](const std::string& word, const std::string& by) {
    const auto is_letter = [&](size_t at) {
      return at < part.size() && absl::ascii_isalpha(static_cast<unsigned char>(part[at]));
    };
    const size_t at = absl::AsciiStrToLower(part).find(word);
    if (at != std::string::npos && !is_letter(at - 1) && !is_letter(at + word.size()))
      part.replace(at, word.size(), by);
  };
  for (const char* filler :
       {"amortized", "amortised", "on average", "average", "expected", "typically", "typical",
        "usually", "at worst", "worst", "case", "time", "on the", "in the"})
    replace(filler, " ");
  for (const auto& [word, formula] : {std::pair("constant", "1"),
                                      {"logarithmic", "log #"},
                                      {"linearithmic", "# log #"},
                                      {"linear", "#"},
                                      {"quadratic", "#^2"},
                                      {"cubic", "#^3"},
                                      {"exponential", "2^#"}})
    replace(word, absl::StrReplaceAll(formula, {{"#", size}}));
  absl::StrReplaceAll({{":", " "}}, &part);
  absl::RemoveExtraAsciiWhitespace(&part);
  absl::StrReplaceAll({{"( )", ""}, {"( - )", ""}}, &part);
  const size_t start = std::min(part.find_first_not_of(" -"), part.size());
  return part.substr(start, part.find_last_not_of(" -") + 1 - start);
}

Bound BoundIn(const std::string& part, const std::vector<std::string>& names) {
  static const Pattern kInBigO(R"(^(O|Θ|θ)\((.*)\)$)");
  const std::string text = FormulaIn(part, names[0]);
  static const Pattern kSeveral(R"(.(O|Θ|θ)\()");
  const std::vector<std::string_view> inside =
      kSeveral.FoundIn(text) ? std::vector<std::string_view>() : kInBigO.Groups(text);
  try {
    return {inside.empty() ? text : std::string(inside[1]), Formula(text, names)};
  } catch (const UnknownName& error) {
    if (!inside.empty()) throw;
    throw Error(std::string("it cannot be read as a formula, since ") + error.what());
  }
}

}  // namespace

Declared ReadDeclared(const std::string& text, const std::vector<std::string>& names) {
  std::optional<Bound> usual;
  std::optional<Bound> worst;
  for (const std::string& part : PartsOf(text)) {
    const auto has = [&](const char* word) {
      return absl::StrContains(absl::AsciiStrToLower(part), word);
    };
    std::optional<Bound>& bound = has("worst") ? worst : usual;
    if (bound || has("space") || has("memory") || has("best") || (worst && has("steps"))) continue;
    try {
      bound = BoundIn(part, names);
    } catch (const Error&) {
      if (!worst || NamesACase(part)) throw;  // Otherwise it is a remark on the worst case.
    }
  }
  if (!usual && !worst) throw Error("it gives no bound on the time");
  return {usual ? *usual : *worst, worst ? *worst : *usual};
}

std::optional<Declared> TryDeclared(const std::string& text,
                                    const std::vector<std::string>& names) try {
  return ReadDeclared(text, names);
} catch (const Error&) {
  return std::nullopt;
}

std::pair<std::string, std::string> SplitSteps(const std::string& declared) {
  const size_t last = declared.rfind("; ");
  if (last == std::string::npos || NamesACase(declared.substr(last))) return {declared, ""};
  return {declared.substr(0, last), declared.substr(last + 2)};
}

}  // namespace algorace
