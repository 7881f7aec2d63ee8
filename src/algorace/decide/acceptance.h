// Lets an intended slowdown or removal through.
//
//   Perf-Accept: ^BM_Parse/ up to 15%     in a commit's message, or
//   --accept '^BM_Parse/ up to 15%'       for one run.
#pragma once

#include <cmath>
#include <optional>
#include <string>
#include <vector>

#include "algorace/decide/verdict.h"
#include "algorace/os/pattern.h"

namespace algorace {

struct Acceptance {
  // From "REGEX" or "REGEX up to 15%". Throws Error if it is neither, as when the bound is
  // mistyped. An editor may have wrapped the text, so later lines count if they complete a bound.
  static Acceptance Read(const std::string& text, std::optional<Commit> by = std::nullopt);

  bool bounded() const { return std::isfinite(percent); }
  std::string Source() const { return by ? "commit " + by->Short() : "--accept"; }

  Pattern pattern;
  double percent = INFINITY;
  std::optional<Commit> by{};
};

// The widest acceptance that matches a finding which does not pass, and of equals the first, or
// null. A commit's line holds in later runs too, so without a bound it excuses only a benchmark
// that is missing or skipped; it is given only if there is no other, so that Excused can say so.
const Acceptance* AcceptanceOf(const std::vector<Acceptance>& acceptances, const Finding& finding);

// The finding under that acceptance, which may be null. `at_bound` is the verdict on the same
// samples with its bound as the threshold, so that a bound is held as surely as the threshold is.
Finding Excused(Finding finding, const Acceptance* acceptance,
                Verdict at_bound = Verdict::kInconclusive);

// The text of an acceptance that would excuse a finding which fails, if any can.
std::optional<std::string> AcceptanceFor(const Finding& finding);

}  // namespace algorace
