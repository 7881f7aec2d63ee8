// What every check returns, and how a failure is shown.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace algorace {

struct Checked {
  bool ok() const { return failure.empty(); }

  size_t passed = 0;      // Cases or test files.
  size_t too_slow = 0;    // Those that the variant was spared.
  std::string failure{};  // A headline, then lines from Exhibit.
};

// "  label:    text", printable, with further lines aligned, and cut off after about `most` bytes.
std::string Exhibit(std::string_view label, std::string_view text, size_t most = 200);

// Exhibits both answers, from shortly before the line on which they part.
std::string ExhibitAnswers(std::string_view expected, std::string_view got);

}  // namespace algorace
