// The lines under a failure's headline.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "algorace/detail/problem.h"

namespace algorace {

// "  label:    text", printable, with further lines aligned, and cut off after about `most` bytes.
std::string Evidence(std::string_view label, std::string_view text, size_t most = 200);

// Exhibits two answers, from the line on which they part.
std::string AnswerEvidence(std::string_view expected, std::string_view got,
                           const detail::Mismatch& mismatch);

}  // namespace algorace
