#include "algorace/gate/acceptance.h"

#include <algorithm>

#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "algorace/base/decimal.h"
#include "algorace/base/quote.h"
#include "algorace/gate/counting.h"

namespace algorace {
namespace {

constexpr double kRoomInABound = 1.03;  // So that the next run can be sure of a suggested bound.
constexpr double kPercentPerStep = 5;   // A suggested bound is a multiple of this.

bool IsRemoval(const Finding& finding) {
  return finding.verdict == Verdict::kMissing || finding.verdict == Verdict::kSkipped;
}

// The ratio that a bound has to lie above, for the same samples to pass at it.
double RatioToCover(const Change& change, double limit) {
  const Estimate& ratio = change.ratio;
  if (std::isinf(ratio.value)) return change.head / kAllocationsForNone;
  double most = std::max(ratio.value, ratio.bounded() ? ratio.high : 0);
  if (change.verdict != Verdict::kSlower || ratio.low > limit) return most;
  // Only a minority of the pairs is slower, and the bound has to cover those.
  for (const RawSamples* raw : {&change.raw, &change.raw_plain}) {
    for (const double pair : Ratios(raw->head, raw->base)) most = std::max(most, pair);
  }
  return most;
}

}  // namespace

Acceptance Acceptance::Read(const std::string& text, std::optional<Commit> by) {
  static const Pattern kBound("((^|[ \t]+)[Uu]p to[ \t]+[0-9]+(\\.[0-9]+)? ?%\\.?)$");
  static const Pattern kMeantAsBound(
      "[ \t]([Uu][Pp][-_ ]*[Tt][Oo]\\b|[Uu]pto|[^ ]*[0-9] ?%)[^$]*$");
  const std::vector<std::string> lines = absl::StrSplit(text, '\n');
  std::string joined;
  std::optional<std::string> bound;
  for (auto line = lines.begin(); line != lines.end() && !bound; ++line) {
    joined += (joined.empty() ? "" : " ") + *line;
    bound = kBound.Capture(joined);
  }
  const std::string pattern = bound ? joined.substr(0, joined.size() - bound->size()) : lines[0];
  if (pattern.empty())
    throw Error("the pattern is empty, which would excuse everything; write . to mean that");
  if (!bound && kMeantAsBound.FoundIn(pattern))
    throw Error("cannot read the bound in " + Quote(pattern, 200) + "; write REGEX up to 15%");
  return {Pattern(pattern), bound ? ParseDecimal(*Pattern("[0-9.]+").Capture(*bound)) : INFINITY,
          std::move(by)};
}

void Excuse(const std::vector<Acceptance>& acceptances, Finding& finding,
            const std::function<Verdict(double percent)>& verdict_at) {
  if (finding.verdict == Verdict::kFailed || ExitStatus(finding) == 0) return;  // Never intended.
  const Acceptance* widest = nullptr;
  const Acceptance* unbounded = nullptr;
  for (const Acceptance& one : acceptances) {
    if (!one.pattern.FoundIn(finding.name)) continue;
    if (one.by && std::isinf(one.percent) && !IsRemoval(finding)) {
      unbounded = &one;
    } else if (widest == nullptr || one.percent > widest->percent) {
      widest = &one;
    }
  }
  if (widest == nullptr && unbounded != nullptr)
    finding.Note("the Perf-Accept line of " + unbounded->Source() +
                 " needs a bound to excuse this");
  if (widest == nullptr) return;
  const std::string by =
      widest->Source() + (widest->by ? " " + Quote(widest->by->subject, 60) : "");
  std::string bound;
  if (std::isfinite(widest->percent)) {
    if (finding.Changes().empty()) return finding.Note(by + " accepts only a slowdown");
    const Verdict beyond = verdict_at(widest->percent);
    if (beyond <= Verdict::kInconclusive) {
      finding.verdict = beyond;
      return finding.Note(absl::StrFormat(
          "%s the %g%% that %s accepts", beyond == Verdict::kInconclusive ? "perhaps over" : "over",
          widest->percent, by));
    }
    bound = absl::StrFormat(" up to %g%%", widest->percent);
  }
  finding.accepted = true;
  finding.accepted_by = widest->by;
  finding.Note("accepted" + bound + " by " + by);
}

std::optional<std::string> AcceptanceFor(const Finding& finding) {
  if (finding.verdict == Verdict::kFailed || ExitStatus(finding) != 1) return std::nullopt;
  if (IsRemoval(finding)) return Pattern::Exactly(finding.name);
  double most = 1;
  for (const Change* change : finding.Changes())
    most = std::max(most, RatioToCover(*change, 1 + finding.threshold / 100));
  const double steps = std::ceil(100 * (most * kRoomInABound - 1) / kPercentPerStep);
  return absl::StrFormat("%s up to %.0f%%", Pattern::Exactly(finding.name),
                         steps * kPercentPerStep);
}

}  // namespace algorace
