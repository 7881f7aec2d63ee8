#include "algorace/os/pattern.h"

#include <algorithm>
#include <array>
#include <span>

#include "algorace/algorace.h"
#include "algorace/base/quote.h"

namespace algorace {

Pattern::Pattern(const std::string& expression) : expression_(expression) {
  auto compiled = std::make_unique<regex_t>();
  if (const int error = regcomp(compiled.get(), expression.c_str(), REG_EXTENDED)) {
    std::array<char, 128> cause{};
    regerror(error, compiled.get(), cause.data(), cause.size());
    throw Error(Quote(expression) + " is not a regular expression: " + cause.data());
  }
  compiled_.reset(compiled.release(), [](regex_t* regex) {
    regfree(regex);
    delete regex;
  });
}

bool Pattern::FoundIn(const std::string& text) const {
  return regexec(compiled_.get(), text.c_str(), 0, nullptr, 0) == 0;
}

std::optional<std::string> Pattern::Capture(const std::string& text) const {
  std::array<regmatch_t, 2> places{};
  if (regexec(compiled_.get(), text.c_str(), places.size(), places.data(), 0) != 0) return {};
  const regmatch_t place = places[places[1].rm_so < 0 ? 0 : 1];
  return std::string(text.begin() + place.rm_so, text.begin() + place.rm_eo);
}

std::vector<std::string_view> Pattern::Groups(const std::string& text) const {
  std::vector<regmatch_t> places(group_count() + 1);
  if (regexec(compiled_.get(), text.c_str(), places.size(), places.data(), 0) != 0) return {};
  std::vector<std::string_view> groups;
  for (const regmatch_t place : std::span(places).subspan(1))
    groups.emplace_back(text.data() + std::max(place.rm_so, 0), place.rm_eo - place.rm_so);
  return groups;
}

std::string Pattern::Exactly(std::string_view text) {
  std::string expression = "^";
  for (const char c : text) {
    // Escaping any other character, even ] or }, is an error in some libraries.
    if (std::string_view(R"(.[\()*+?{|^$)").find(c) != std::string_view::npos) expression += '\\';
    expression += c;
  }
  return expression + "$";
}

}  // namespace algorace
