// Compares outputs as a contest judge does: only the tokens count, not the white space between
// them.
//
//   SameTokens("1 2\n", "1\r\n2");  // True.
#pragma once

#include <optional>
#include <string_view>

#include "algorace/detail/problem.h"

namespace algorace {

// Removes the first token from `text` and returns it. The result is empty if there is none.
std::string_view TakeToken(std::string_view& text);

inline bool IsBlank(std::string_view text) { return TakeToken(text).empty(); }

// Returns whether the texts differ, and if so, describes the first difference in `mismatch`. With a
// tolerance, two finite numbers also match if their absolute or relative error is within it.
bool TokensDiffer(std::string_view expected, std::string_view got, detail::Mismatch& mismatch,
                  std::optional<double> tolerance = std::nullopt);

bool SameTokens(std::string_view left, std::string_view right);

}  // namespace algorace
