// Lets an intended slowdown or removal pass the gate. A user writes an acceptance either in a
// commit's message, as `Perf-Accept: ^BM_Parse/ up to 15%`, or for one run, as `--accept
// '^BM_Parse/ up to 15%'`.
//
//   const std::vector<Acceptance> accepted = {Acceptance::Read("^BM_Parse/")};
//   finding = Excused(finding, AcceptanceOf(accepted, finding));
#pragma once

#include <cmath>
#include <optional>
#include <string>
#include <vector>

#include "algorace/decide/verdict.h"
#include "algorace/os/pattern.h"

namespace algorace {

struct Acceptance {
  // Parses "REGEX" or "REGEX up to 15%". Throws Error if the text is neither, as when the bound is
  // mistyped. An editor may have wrapped the text, so later lines count if they complete a bound.
  static Acceptance Read(const std::string& text, std::optional<Commit> by = std::nullopt);

  bool bounded() const { return std::isfinite(percent); }
  std::string Source() const { return by ? "commit " + by->Short() : "--accept"; }

  Pattern pattern;
  double percent = INFINITY;   // The bound: the largest slowdown that is accepted.
  std::optional<Commit> by{};  // The commit whose message has it, or none for --accept.
};

// Returns the matching acceptance with the largest bound, and the first one among equals. Returns
// null if none matches, if the finding passes anyway, or if the benchmark failed.
//
// A line in a commit applies to later runs too, so without a bound it excuses only a benchmark that
// is missing or skipped. For any other finding, such a line is returned only if nothing else
// matches, so that Excused can explain that the bound is missing.
const Acceptance* AcceptanceOf(const std::vector<Acceptance>& acceptances, const Finding& finding);

// Applies an acceptance, which may be null, to a finding. `at_bound` is the verdict on the same
// samples with the acceptance's bound as the threshold, so a bound is enforced with the same
// confidence as the threshold.
Finding Excused(Finding finding, const Acceptance* acceptance,
                Verdict at_bound = Verdict::kInconclusive);

// Suggests the text of an acceptance that would excuse a failing finding, if any can.
std::optional<std::string> AcceptanceFor(const Finding& finding);

}  // namespace algorace
