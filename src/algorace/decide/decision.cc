#include "algorace/decide/decision.h"

#include <algorithm>

#include "algorace/decide/after_others.h"
#include "algorace/decide/counting.h"
#include "algorace/decide/timing.h"

namespace algorace {
namespace {

// The subject's times on each clock that it needs.
struct Times {
  std::optional<Change> time{};
  std::optional<Change> real_time{};
  std::vector<std::string> notes{};
  std::optional<Request> next{};
};

bool IsSurelySlower(const TimeJudgement& judgement) {
  return !judgement.next && judgement.change.verdict == Verdict::kSlower;
}

// Judges the subject by itself on each clock, and then after the others of its suite.
Times JudgeTimes(const SampleTable& table, bool real_time, const Criteria& criteria) {
  const TimeJudgement alone = JudgeTime(table, Metric::kTime, criteria);
  Times times = {alone.change, std::nullopt, alone.notes, alone.next};
  if (real_time) {
    const TimeJudgement real = JudgeTime(table, Metric::kRealTime, criteria);
    times.real_time = real.change;
    times.notes.emplace_back("it waits or uses threads, so its real time counts too");
    std::ranges::copy(real.notes, std::back_inserter(times.notes));
    if (IsSurelySlower(alone) || IsSurelySlower(real))
      return {times.time, times.real_time, times.notes};
    if (real.next) times.next = real.next;
  }
  TimeJudgement after = JudgeAfterOthers(table, criteria, alone.change);
  times.time = std::move(after.change);
  std::ranges::copy(after.notes, std::back_inserter(times.notes));
  if (after.next) {
    after.next->seconds_ahead = times.next.value_or(Request()).seconds_ahead;
    times.next = after.next;
  }
  return times;
}

// The more urgent of two requests, with the time that both expect to take.
std::optional<Request> Sooner(const std::optional<Request>& counts,
                              const std::optional<Request>& times) {
  if (!counts || !times) return counts ? counts : times;
  Request sooner = counts->priority <= times->priority ? *counts : *times;
  sooner.seconds_ahead = counts->seconds_ahead + times->seconds_ahead;
  return sooner;
}

}  // namespace

Decision Decide(const SampleTable& table, const Metrics& metrics, double error_rate,
                const Finding& blank) {
  const Side& base = table[kBase];
  const Side& head = table[kHead];
  const bool started = !base.Of(Metric::kTime).empty();
  if (head.failure || (base.failure && !started)) {
    // An error that comes after the benchmark has run is no skip, even if both sides have it.
    const bool late = started && SkippedAlike(base.failure, head.failure);
    return {WithoutComparison(blank, late ? Failure() : base.failure, head.failure)};
  }
  Finding finding = blank;
  if (!started) {
    finding.Note("not reached");
    // The first round runs the sides in turn on any core, which shows what kind of sharing the
    // subject tolerates. The estimate allows each of the two sides about two full-length runs.
    const Effort first = {.seconds = kShortSeconds, .sharing = Sharing::kAnyCore};
    return {finding, Request{first, 1, 0, 2 * 2 * kFullLengthSeconds}};
  }

  // The metrics share the error rate equally (a Bonferroni correction). Memory counts as two:
  // allocations and the peak.
  const bool real_time = metrics.time && NeedsRealTime(table);
  const int amounts = (metrics.time ? 1 : 0) + (real_time ? 1 : 0) +
                      (metrics.instructions ? 1 : 0) + (metrics.memory ? 2 : 0);
  const Criteria criteria = {1 + blank.threshold / 100, error_rate / amounts};
  CountJudgement counts =
      metrics.NeedsValgrind() ? JudgeCounts(table, metrics, criteria) : CountJudgement();
  Times times = metrics.time ? JudgeTimes(table, real_time, criteria) : Times();
  finding.time = std::move(times.time);
  finding.real_time = std::move(times.real_time);
  finding.instructions = std::move(counts.instructions);
  finding.allocations = std::move(counts.allocations);
  finding.peak_bytes = std::move(counts.peak_bytes);

  // If BASE fails only after it has run, HEAD has repaired nothing, so the samples still decide.
  finding.Note(base.failure ? "BASE ran at first, but then " + Summary(base.failure) : base.note);
  finding.Note(head.note);
  finding.Note(counts.note);
  for (const std::string& note : times.notes) finding.Note(note);
  const NotedVerdict judged = JudgeChanges(finding);
  finding.Note(judged.note);

  // If counts could not be used and time was not asked for, the subject cannot pass.
  const bool uncountable = !metrics.time && !finding.instructions && !finding.allocations;
  finding.verdict = uncountable || counts.next ? std::min(judged.verdict, Verdict::kInconclusive)
                                               : judged.verdict;
  return {std::move(finding), base.failure ? std::nullopt : Sooner(counts.next, times.next)};
}

}  // namespace algorace
