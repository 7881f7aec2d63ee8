// The lines under a failure's headline.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace algorace {

// "  label:    text", printable, with further lines aligned, and cut off after about `most` bytes.
std::string Exhibit(std::string_view label, std::string_view text, size_t most = 200);

// Exhibits two programs' answers, from shortly before the line on which they part.
std::string ExhibitAnswers(std::string_view expected, std::string_view got);

}  // namespace algorace
