#include "algorace/gate/acceptance.h"

#include <algorithm>

#include "absl/strings/str_format.h"
#include "algorace/base/decimal.h"
#include "algorace/base/quote.h"

namespace algorace {

Acceptance Acceptance::Read(const std::string& text, std::optional<Commit> by) {
  const std::string bound =
      Pattern("((^|[ \t]+)[Uu]p to[ \t]+[0-9]+(\\.[0-9]+)? ?%)$").Capture(text).value_or("");
  if (text.size() == bound.size())
    throw Error("the pattern is empty, which would excuse everything; write . to mean that");
  return {Pattern(text.substr(0, text.size() - bound.size())),
          bound.empty() ? INFINITY : ParseDecimal(*Pattern("[0-9.]+").Capture(bound)),
          std::move(by)};
}

void Excuse(const std::vector<Acceptance>& acceptances, Finding& finding,
            const std::function<Verdict(double percent)>& verdict_at) {
  if (finding.verdict == Verdict::kFailed || ExitStatus(finding) == 0) return;  // Never intended.
  const Acceptance* widest = nullptr;
  for (const Acceptance& one : acceptances) {
    if (one.pattern.FoundIn(finding.name) && (widest == nullptr || one.percent > widest->percent))
      widest = &one;
  }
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
  double most = finding.Changes().empty() ? INFINITY : 1;
  for (const Change* change : finding.Changes()) {
    const Estimate& ratio = change->ratio;
    most = std::max({most, ratio.value, ratio.bounded() ? ratio.high : 0});
  }
  if (finding.time && finding.time->ratio.low * 100 <= 100 + finding.threshold &&
      finding.time->verdict == Verdict::kSlower)
    most = INFINITY;  // A slow minority has no size that a bound would hold.
  // With room for the next run to be sure of it.
  const double percent = 5 * std::ceil((most * 1.03 - 1) * 20);
  return Pattern::Exactly(finding.name) +
         (std::isfinite(most) ? absl::StrFormat(" up to %.0f%%", percent) : "");
}

}  // namespace algorace
