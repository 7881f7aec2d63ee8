// Compares output as a judge does: only the words count, not the white space between them.
#pragma once

#include <optional>
#include <string_view>

#include "algorace/detail/problem.h"

namespace algorace {

// Takes the first word off `text`. It is empty when there is none.
std::string_view TakeToken(std::string_view& text);

inline bool IsBlank(std::string_view text) { return TakeToken(text).empty(); }

// With a tolerance, two finite numbers also match if their absolute or relative error is within it.
bool TokensDiffer(std::string_view expected, std::string_view got, detail::Mismatch& mismatch,
                  std::optional<double> tolerance = std::nullopt);

bool SameTokens(std::string_view left, std::string_view right);

}  // namespace algorace
