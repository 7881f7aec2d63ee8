// Lets an intended slowdown or removal through.
//
//   Perf-Accept: ^BM_Parse/ up to 15%     in a commit's message, or
//   --accept '^BM_Parse/ up to 15%'       for one run.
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
  // From "REGEX" or "REGEX up to 15%". Throws Error if it is neither, as when the bound is
  // mistyped. An editor may have wrapped the text, so later lines count if they complete a bound.
  static Acceptance Read(const std::string& text, std::optional<Commit> by = std::nullopt);

  std::string Source() const { return by ? "commit " + by->Short() : "--accept"; }

  Pattern pattern;
  double percent = INFINITY;
  std::optional<Commit> by{};
};

// Applies the widest that matches, and of equals the first. `verdict_at` judges the same samples
// at another threshold, so a bound is held as surely as the threshold is. A commit's line holds in
// later runs too, so without a bound it excuses only a benchmark that is missing or skipped.
void Excuse(const std::vector<Acceptance>& acceptances, Finding& finding,
            const std::function<Verdict(double percent)>& verdict_at);

// The text of an acceptance that would excuse a finding which fails, if any can.
std::optional<std::string> AcceptanceFor(const Finding& finding);

}  // namespace algorace
