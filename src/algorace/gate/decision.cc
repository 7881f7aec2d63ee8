#include "algorace/gate/decision.h"

#include <algorithm>

#include "algorace/gate/after_others.h"
#include "algorace/gate/counting.h"
#include "algorace/gate/timing.h"

namespace algorace {
namespace {

// Judges the subject by itself on each clock, and after the others of its suite.
std::optional<Request> JudgeTimes(const SampleTable& table, bool real_time, const Stakes& stakes,
                                  Finding& finding) {
  std::optional<Request> next = JudgeTime(table, Metric::kTime, stakes, finding);
  if (real_time) {
    const bool failed_by_cpu = !next && finding.time->verdict == Verdict::kSlower;
    finding.Note("it waits or uses threads, so its real time counts too");
    const std::optional<Request> more = JudgeTime(table, Metric::kRealTime, stakes, finding);
    if (failed_by_cpu || (!more && finding.real_time->verdict == Verdict::kSlower))
      return std::nullopt;
    if (more) next = more;
  }
  std::optional<Request> after = JudgeAfterOthers(table, stakes, finding);
  if (!after) return next;
  after->seconds_ahead = next.value_or(Request()).seconds_ahead;
  return after;
}

}  // namespace

std::optional<Request> Decide(const SampleTable& table, const Metrics& metrics, double error_rate,
                              Finding& finding) {
  const Side& base = table[kBase];
  const Side& head = table[kHead];
  const bool started = !base.Of(Metric::kTime).empty();
  if (head.failure || (base.failure && !started)) {
    // An error that comes after the benchmark has run is no skip, even if both sides have it.
    const bool late = started && SkippedAlike(base.failure, head.failure);
    JudgeAbsence(finding, late ? Failure() : base.failure, head.failure);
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
  const bool real_time = metrics.time && NeedsRealTime(table);
  const int amounts = (metrics.time ? 1 : 0) + (real_time ? 1 : 0) +
                      (metrics.instructions ? 1 : 0) + (metrics.memory ? 2 : 0);
  const Stakes stakes = {1 + finding.threshold / 100, error_rate / amounts};
  const std::optional<Request> counts =
      metrics.NeedsValgrind() ? JudgeCounts(table, metrics, stakes, finding) : std::nullopt;
  const std::optional<Request> times =
      metrics.time ? JudgeTimes(table, real_time, stakes, finding) : std::nullopt;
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
