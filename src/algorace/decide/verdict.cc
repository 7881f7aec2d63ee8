#include "algorace/decide/verdict.h"

#include "absl/strings/str_format.h"

namespace algorace {
namespace {

std::string WhyInconclusive(const Change& change, double limit) {
  const Estimate& ratio = change.ratio;
  if (!ratio.bounded() || ratio.low <= 0) {
    return absl::StrFormat("too few samples (%d) to resolve any change", change.samples);
  }
  if (Judge(ratio, limit) != Verdict::kInconclusive)
    return "timing stopped before that was confirmed";
  return absl::StrFormat("could only have resolved a slowdown of %.1f%% or more",
                         (limit * ratio.value / ratio.low - 1) * 100);
}

// Whether something went wrong, as opposed to a benchmark being absent or skipped.
bool IsFault(const Failure& failure) {
  return failure && !failure.Absent() && failure.kind != Failure::kSkipped;
}

NotedVerdict JudgeAbsence(const Failure& base, const Failure& head) {
  if (base.kind == Failure::kAbsent && head.kind == Failure::kAbsent)
    return {Verdict::kInconclusive, "it is listed, but does not run under that name"};
  if (head.kind == Failure::kAbsent) return {Verdict::kMissing, "in BASE but not in HEAD"};
  if (SkippedAlike(base, head)) return {Verdict::kSkippedOnBoth, "both said " + head.detail};
  if (head.kind == Failure::kSkipped) {
    // Only a benchmark that BASE skipped too is known to be skipped on purpose.
    return {base.kind == Failure::kSkipped ? Verdict::kSkippedOnBoth : Verdict::kSkipped,
            "HEAD said " + head.detail};
  }
  if (head && IsFault(base))
    return {Verdict::kFailed,
            "both sides failed: HEAD " + Summary(head) + "; BASE " + Summary(base)};
  if (head) return {Verdict::kFailed, "HEAD " + Summary(head)};
  if (base.Absent()) return {Verdict::kNew};
  return {Verdict::kRepaired, "BASE " + Summary(base)};
}

}  // namespace

std::vector<const Change*> Finding::Changes() const {
  std::vector<const Change*> changes;
  for (const std::optional<Change>* change :
       {&time, &real_time, &instructions, &allocations, &peak_bytes, &value}) {
    if (*change) changes.push_back(&**change);
  }
  return changes;
}

const Change* Finding::Slowdown() const {
  for (const std::optional<Change>* change : {&real_time, &time}) {
    if (*change && (*change)->verdict == Verdict::kSlower) return &**change;
  }
  return nullptr;
}

const Change& Finding::Worst() const { return *std::ranges::min(Changes(), {}, &Change::verdict); }

PairedSamples PairsOf(const SampleTable& table, Metric metric, Stage stage) {
  return {table[kBase].Of(metric, stage), table[kHead].Of(metric, stage)};
}

Verdict Judge(const Estimate& ratio, double limit) {
  if (ratio.low > limit) return Verdict::kSlower;
  if (ratio.high > limit) return Verdict::kInconclusive;
  return ratio.high < 1 && ratio.value < 1 / limit ? Verdict::kFaster : Verdict::kUnchanged;
}

Change MakeChange(const PairedSamples& samples, const Estimate& ratio, double limit) {
  const double base = Median(samples.base);
  return {Judge(ratio, limit), ratio, base, base * ratio.value, samples.size(), samples};
}

NotedVerdict JudgeChanges(const Finding& finding) {
  if (finding.Changes().empty()) return {};
  const Change& worst = finding.Worst();
  if (worst.verdict == Verdict::kInconclusive)
    return {worst.verdict, WhyInconclusive(worst, 1 + finding.threshold / 100)};
  NotedVerdict judged = {worst.verdict};
  // Work that only moved to another thread is no gain.
  if (finding.real_time && finding.real_time->verdict == Verdict::kUnchanged &&
      judged.verdict == Verdict::kFaster)
    judged.verdict = Verdict::kUnchanged;
  if (!finding.time || !finding.instructions) return judged;
  const auto [worse, better] = std::minmax(finding.time->verdict, finding.instructions->verdict);
  if (worse != better && worse != Verdict::kInconclusive && better != Verdict::kInconclusive)
    judged.note = finding.time->verdict == worse
                      ? "its time disagrees with its instructions, and decides"
                      : "its instructions disagree with its time, and decide";
  return judged;
}

bool SkippedAlike(const Failure& base, const Failure& head) {
  return base.kind == Failure::kReported && head.kind == Failure::kReported &&
         base.detail == head.detail;
}

Finding WithoutComparison(Finding blank, const Failure& base, const Failure& head) {
  const NotedVerdict judged = JudgeAbsence(base, head);
  blank.verdict = judged.verdict;
  blank.note = judged.note;
  blank.base_failed = IsFault(base);
  return blank;
}

Finding DroppedFromSettings(Finding blank) {
  blank.verdict = Verdict::kMissing;
  blank.Note("BASE's settings time it, and HEAD's do not");
  return blank;
}

bool Regressed(const Finding& finding) {
  return !finding.accepted &&
         (finding.verdict == Verdict::kSlower || finding.verdict == Verdict::kHeavier);
}

bool PassedAsIdentical(const GateResult& result) {
  return result.identical && std::ranges::all_of(result.findings, [](const Finding& finding) {
           return finding.Changes().empty();
         });
}

bool ComparedAnything(const GateResult& result) {
  return std::ranges::any_of(result.findings, [](const Finding& finding) {
    return !finding.Changes().empty() || finding.verdict == Verdict::kUnchanged;
  });
}

int ExitStatus(const Finding& finding) {
  if (finding.accepted || finding.verdict > Verdict::kInconclusive) return 0;
  return finding.verdict == Verdict::kInconclusive ? kInconclusiveStatus : 1;
}

int ExitStatus(const GateResult& result) {
  int status = ComparedAnything(result) || result.all_new ? 0 : kInconclusiveStatus;
  for (const Finding& finding : result.findings) {
    if (status != 1 && ExitStatus(finding) != 0) status = ExitStatus(finding);
  }
  return status;
}

int CommandStatus(const GateResult& result) {
  if (result.bisection) {
    if (result.bisection->followed.name.empty()) return 2;
    return result.bisection->named || result.allow_inconclusive ? 0 : kInconclusiveStatus;
  }
  const int status = ExitStatus(result);
  const bool allowed = result.allow_inconclusive && ComparedAnything(result) && !result.unobserved;
  return status == kInconclusiveStatus && allowed ? 0 : status;
}

}  // namespace algorace
