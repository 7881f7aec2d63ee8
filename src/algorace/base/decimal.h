// Numbers as decimal text, with a point in every locale: a race's own `main` may set any.
#pragma once

#include <charconv>
#include <cmath>
#include <string_view>

#include "absl/strings/str_format.h"

namespace algorace {

// Not a number, unless all of `text` is a finite decimal.
template <class Real = double>
Real ParseDecimal(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  Real value = NAN;
  const bool whole = std::from_chars(text.begin(), text.end(), value).ptr == text.end();
  return whole && std::isfinite(value) ? value : NAN;
}

inline double ToDigits(double value, int significant) {
  return ParseDecimal(absl::StrFormat("%.*e", significant - 1, value));
}

}  // namespace algorace
