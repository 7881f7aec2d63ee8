#include "algorace/decide/acceptance.h"

#include <algorithm>

#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "algorace/base/decimal.h"
#include "algorace/base/quote.h"
#include "algorace/decide/counting.h"

namespace algorace {
namespace {

// A suggested bound is larger by this factor, so that the next run can pass it with confidence.
constexpr double kRoomInABound = 1.03;
constexpr double kPercentPerStep = 5;  // A suggested bound is a multiple of this.

bool IsRemoval(const Finding& finding) {
  return finding.verdict == Verdict::kMissing || finding.verdict == Verdict::kSkipped;
}

bool LacksItsBound(const Acceptance& acceptance, const Finding& finding) {
  return acceptance.by && !acceptance.bounded() && !IsRemoval(finding);
}

// The ratio that a bound has to lie above, for the same samples to pass at it.
double RatioToCover(const Change& change, double limit) {
  const Estimate& ratio = change.ratio;
  if (std::isinf(ratio.value)) return std::max(change.base, change.head) / kAmountForZero;
  double most = std::max(ratio.value, ratio.bounded() ? ratio.high : 0);
  if (change.verdict != Verdict::kSlower || ratio.low > limit) return most;
  // Only a minority of the pairs is slower, and the bound has to cover those.
  for (const PairedSamples* raw : {&change.raw, &change.raw_full_length}) {
    for (const double pair : raw->Ratios()) most = std::max(most, pair);
  }
  return most;
}

}  // namespace

Acceptance Acceptance::Read(const std::string& text, std::optional<Commit> by) {
  static const Pattern kBound("((^|[ \t]+)[Uu]p to[ \t]+[0-9]+(\\.[0-9]+)? ?%\\.?)$");
  // This matches text that looks like a mistyped bound, such as "upto 15" or a bare "15%".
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

const Acceptance* AcceptanceOf(const std::vector<Acceptance>& acceptances, const Finding& finding) {
  // A failure is never intended.
  if (finding.verdict == Verdict::kFailed || ExitStatus(finding) == 0) return nullptr;
  const auto width = [&](const Acceptance& one) {
    return LacksItsBound(one, finding) ? -1 : one.percent;
  };
  const Acceptance* widest = nullptr;
  for (const Acceptance& one : acceptances) {
    if (finding.Matches(one.pattern) && (widest == nullptr || width(one) > width(*widest)))
      widest = &one;
  }
  return widest;
}

Finding Excused(Finding finding, const Acceptance* acceptance, Verdict at_bound) {
  if (acceptance == nullptr) return finding;
  const std::string by =
      acceptance->Source() + (acceptance->by ? " " + Quote(acceptance->by->subject, 60) : "");
  if (LacksItsBound(*acceptance, finding)) {
    finding.Note("the Perf-Accept line of " + acceptance->Source() +
                 " needs a bound to excuse this");
  } else if (acceptance->bounded() && finding.Changes().empty()) {
    finding.Note(by + " accepts only a slowdown");
  } else if (acceptance->bounded() && at_bound <= Verdict::kInconclusive) {
    finding.verdict = at_bound;
    finding.Note(absl::StrFormat("%s the %g%% that %s accepts",
                                 at_bound == Verdict::kInconclusive ? "perhaps over" : "over",
                                 acceptance->percent, by));
  } else {
    finding.accepted = true;
    finding.accepted_by = acceptance->by;
    const std::string bound =
        acceptance->bounded() ? absl::StrFormat(" up to %g%%", acceptance->percent) : "";
    finding.Note("accepted" + bound + " by " + by);
  }
  return finding;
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
