#include "algorace/base/json.h"

#include <algorithm>
#include <regex>
#include <set>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "algorace/algorace.h"
#include "algorace/base/quote.h"

namespace algorace {
namespace {

constexpr size_t kDeepest = 64;

// Removes the content of a string from the front of `text`, and leaves the closing quote. Returns
// that content with control characters and invalid UTF-8 escaped.
std::string TakeString(std::string_view& text) {
  std::string mended;
  bool escaped = false;
  while (!text.empty() && (escaped || text[0] != '"')) {
    const size_t size = CharacterSize(text);
    const auto byte = static_cast<unsigned char>(text[0]);
    if (size == 0 || byte < ' ') {
      mended += absl::StrFormat("\\u%04x", byte);
    } else {
      mended += text.substr(0, size);
    }
    escaped = !escaped && byte == '\\';
    text.remove_prefix(std::max<size_t>(size, 1));
  }
  return mended;
}

// `text` starts just after the closing quote of `key`. If its value is a number in a locale's
// style, such as 1,234,567 or 1,5e+03, this removes the colon and the value, and returns them as
// valid JSON. Otherwise it returns "". Google Benchmark 1.7 gives every real number an exponent, so
// in a number without one, every separator groups digits.
std::string TakeLocalNumber(std::string_view& text, const std::string& key) {
  // Decimal commas cannot be told from the commas of a list, so this list is emptied.
  if (key == "load_avg" && text.starts_with(": [")) {
    text.remove_prefix(std::min(text.find(']'), text.size()));
    return ": [";
  }
  static const std::regex kNumber(
      R"(: (-?\d{1,3}(([,.' ]|[^\x01-\x7f]{1,3})\d{1,20}){1,6})(e[-+]\d{1,4})?)");
  constexpr size_t kExponentGroup = 4;
  std::cmatch match;
  if (!std::regex_search(text.begin(), text.end(), match, kNumber,
                         std::regex_constants::match_continuous)) {
    return "";
  }
  const bool real = match[kExponentGroup].matched;
  const std::string number = match[1];
  if (!real && key != "iterations" && nlohmann::json::accept(number)) return "";
  // A program that saved the file again may have written the count as a real number.
  if (key == "iterations" && number.ends_with(".0")) return "";
  static const std::regex kMark("[^-0-9]+");
  text.remove_prefix(static_cast<size_t>(match.length()));
  return ": " + std::regex_replace(number, kMark, real ? "." : "") + match.str(kExponentGroup);
}

// Rewrites Google Benchmark's dialect as valid JSON, line for line, so that the parser's errors
// point to the right line.
std::string Mend(std::string_view text, const std::string& name) {
  std::string json;
  std::vector<std::set<std::string>> keys(1);  // The keys seen in each open object or array.
  while (!text.empty()) {
    // These are the characters of NaN and Infinity, in the spellings that occur.
    const size_t word = text.find_first_not_of("-NnaIifty");
    const std::string bare = absl::AsciiStrToLower(std::string(text.substr(0, word)));
    if (bare.ends_with("nan") || bare.ends_with("inf") || bare.ends_with("infinity")) {
      json += "null";
      text.remove_prefix(bare.size());
      continue;
    }
    const char c = text[0];
    const size_t plain = std::max<size_t>(bare.size(), 1);
    json += text.substr(0, plain);
    text.remove_prefix(plain);
    if (c == '{' || c == '[') keys.emplace_back();
    if ((c == '}' || c == ']') && keys.size() > 1) keys.pop_back();
    if (keys.size() > kDeepest + 1) {
      throw Error(absl::StrFormat("%s is nested over the limit of %d levels", name, kDeepest));
    }
    if (c != '"') continue;
    const std::string content = TakeString(text);
    json += content;
    if (text.empty()) break;
    text.remove_prefix(1);
    const bool repeated_key = text.starts_with(':') && !keys.back().insert(content).second;
    json += repeated_key ? " (repeated)\"" : "\"";
    json += TakeLocalNumber(text, content);
  }
  return json;
}

}  // namespace

nlohmann::json ParseJson(std::string_view text, const std::string& name) {
  if (text.find_first_not_of(" \t\r\n") == std::string_view::npos) throw Error(name + " is empty");
  try {
    return nlohmann::json::parse(Mend(text, name));
  } catch (const nlohmann::json::exception& error) {
    const std::string_view cause = error.what();  // Starts with a bracketed code.
    throw Error(name +
                " is cut off or is not JSON: " + Printable(cause.substr(cause.find(' ') + 1), 160));
  }
}

nlohmann::json ParseStored(std::string_view text, const std::string& name) {
  nlohmann::json json = nlohmann::json::parse(text, nullptr, /*allow_exceptions=*/false);
  return json.is_discarded() ? ParseJson(text, name) : std::move(json);
}

std::string AsParsed(std::string_view text) {
  const std::string quoted =
      absl::StrReplaceAll(std::string(text), {{"\\", "\\\\"}, {"\"", "\\\""}});
  return ParseJson('"' + quoted + '"', "a name");
}

std::string FormatJson(const Json& json) {
  return json.dump(1, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace algorace
