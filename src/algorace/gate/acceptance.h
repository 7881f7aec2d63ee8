// Lets an intended slowdown through.
#pragma once

#include <cmath>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "algorace/gate/verdict.h"
#include "algorace/os/pattern.h"

namespace algorace {

struct Acceptance {
  // From "REGEX" or "REGEX up to 15%". Throws Error if it is neither.
  static Acceptance Read(const std::string& text, std::optional<Commit> by = std::nullopt);

  std::string Source() const { return by ? "commit " + by->Short() : "--accept"; }

  Pattern pattern;
  double percent = INFINITY;
  std::optional<Commit> by{};
};

// Applies the widest that matches, and of equals the first. `verdict_at` judges the same samples
// at another threshold, so a bound is held as surely as the threshold is.
void Excuse(const std::vector<Acceptance>& acceptances, Finding& finding,
            const std::function<Verdict(double percent)>& verdict_at);

// The text of an acceptance that would excuse a finding which fails, if any can.
std::optional<std::string> AcceptanceFor(const Finding& finding);

}  // namespace algorace
