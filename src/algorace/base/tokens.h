// Compares output as a judge does: only the words count, not the white space between them.
#pragma once

#include <algorithm>
#include <string_view>

#include "algorace/base/quote.h"
#include "algorace/detail/problem.h"

namespace algorace {

// Takes the first word off `text`. It is empty when there is none.
inline std::string_view TakeToken(std::string_view& text) {
  constexpr std::string_view kSpace = " \t\r\n\v\f\x1A";
  text.remove_prefix(std::min(text.find_first_not_of(kSpace), text.size()));
  const std::string_view token = text.substr(0, text.find_first_of(kSpace));
  text.remove_prefix(token.size());
  return token;
}

inline bool TokensDiffer(std::string_view expected, std::string_view got,
                         detail::Mismatch& mismatch) {
  for (size_t number = 1;; ++number) {
    const std::string_view wanted = TakeToken(expected);
    const std::string_view given = TakeToken(got);
    if (wanted != given) mismatch = {"word " + std::to_string(number), Quote(wanted), Quote(given)};
    if (wanted != given || wanted.empty()) return wanted != given;
  }
}

inline bool SameTokens(std::string_view left, std::string_view right) {
  detail::Mismatch mismatch;
  return !TokensDiffer(left, right, mismatch);
}

}  // namespace algorace
