// Parses and rounds decimal numbers. The decimal separator is a point in every locale, which
// matters because a race's own `main` may set any locale.
//
//   const double rounded = RoundToSignificant(ParseDecimal("3.14159"), 3);  // 3.14
#pragma once

#include <charconv>
#include <cmath>
#include <string_view>

#include "absl/strings/str_format.h"

namespace algorace {

// Returns NaN unless the whole of `text` is a finite decimal number.
template <class Real = double>
Real ParseDecimal(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  Real value = NAN;
  const bool whole = std::from_chars(text.begin(), text.end(), value).ptr == text.end();
  return whole && std::isfinite(value) ? value : NAN;
}

// Rounds to a number of significant digits. A value that is not finite becomes NaN.
inline double RoundToSignificant(double value, int significant) {
  return ParseDecimal(absl::StrFormat("%.*e", significant - 1, value));
}

}  // namespace algorace
