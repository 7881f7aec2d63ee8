// Formats the labelled lines that are printed under the headline of a failure, such as the input
// and the expected answer.
//
//   failure.evidence = Evidence("input", input) + AnswerEvidence(expected, got, mismatch);
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "algorace/detail/problem.h"

namespace algorace {

// Returns "  label:    text", with unprintable characters escaped and further lines aligned under
// the first. The text is cut off after about `most` bytes.
std::string Evidence(std::string_view label, std::string_view text, size_t most = 200);

// Shows the expected and the actual answer, and if that helps, the place of their first difference.
// For a long answer, the leading lines on which both agree are left out.
std::string AnswerEvidence(std::string_view expected, std::string_view got,
                           const detail::Mismatch& mismatch);

}  // namespace algorace
