#include "algorace/gate/decision.h"

#include <algorithm>

#include "algorace/gate/after_others.h"
#include "algorace/gate/counting.h"
#include "algorace/gate/layouts.h"
#include "algorace/gate/timing.h"

namespace algorace {

std::optional<Request> Decide(const SampleTable& table, const Metrics& metrics, double error_rate,
                              Finding& finding) {
  const Side& base = table[kBase];
  const Side& head = table[kHead];
  const bool started = !base.Of(Metric::kTime).empty();
  if (head.failure || (base.failure && !started)) {
    JudgeAbsence(finding, base.failure, head.failure);
    return std::nullopt;
  }
  if (!started) {
    finding.Note("not reached");
    // The first round shares nothing, and so shows what the subject can bear.
    return Request{
        {.seconds = kShortSeconds, .sharing = Sharing::kAnyCore}, 1, 0, 2 * 2 * kPlainSeconds};
  }
  // That BASE failed after it had run is no repair.
  finding.Note(base.failure ? "BASE ran at first, but then " + Summary(base.failure) : base.note);
  finding.Note(head.note);

  // Memory is two amounts: allocations and the peak.
  const int amounts =
      (metrics.time ? 1 : 0) + (metrics.instructions ? 1 : 0) + (metrics.memory ? 2 : 0);
  const Stakes stakes = {1 + finding.threshold / 100, error_rate / amounts};
  const std::optional<Request> counts =
      metrics.NeedsValgrind() ? JudgeCounts(table, metrics, stakes, finding) : std::nullopt;
  std::optional<Request> times;
  if (metrics.time) {
    times = JudgeLayouts(table, stakes, finding, JudgeTime(table, stakes, finding));
    if (std::optional<Request> after = JudgeAfterOthers(table, stakes, finding)) {
      after->seconds_ahead = times.value_or(Request()).seconds_ahead;
      times = after;
    }
    JudgeRealTime(table, stakes, finding);
  }
  JudgeChanges(finding);
  // Where counts are blind, only time can stand in for them.
  const bool blind = !metrics.time && !finding.instructions && !finding.allocations;
  if (blind || counts) finding.verdict = std::min(finding.verdict, Verdict::kInconclusive);

  if (base.failure) return std::nullopt;
  std::optional<Request> next =
      counts && (!times || counts->priority <= times->priority) ? counts : times;
  if (counts && times) next->seconds_ahead = counts->seconds_ahead + times->seconds_ahead;
  return next;
}

}  // namespace algorace
