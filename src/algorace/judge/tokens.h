// Compares output as a judge does: only the words count, not the white space between them.
#pragma once

#include <algorithm>
#include <string_view>

namespace algorace {

// Takes the first word off `text`. It is empty when there is none.
inline std::string_view TakeToken(std::string_view& text) {
  constexpr std::string_view kSpace = " \t\r\n\v\f\x1A";
  text.remove_prefix(std::min(text.find_first_not_of(kSpace), text.size()));
  const std::string_view token = text.substr(0, text.find_first_of(kSpace));
  text.remove_prefix(token.size());
  return token;
}

inline bool SameTokens(std::string_view left, std::string_view right) {
  while (true) {
    const std::string_view token = TakeToken(left);
    if (token != TakeToken(right)) return false;
    if (token.empty()) return true;
  }
}

}  // namespace algorace
