#include "algorace/gate/verdict.h"

#include "absl/strings/str_format.h"

namespace algorace {
namespace {

std::string WhyInconclusive(const Change& change, double limit) {
  const Estimate& ratio = change.ratio;
  if (!ratio.bounded() || ratio.low <= 0) {
    return absl::StrFormat("too few samples (%d) to resolve any change", change.samples);
  }
  if (Judge(ratio, limit) != Verdict::kInconclusive) return "stopped before that was confirmed";
  return absl::StrFormat("could only have resolved a slowdown of %.1f%% or more",
                         (limit * ratio.value / ratio.low - 1) * 100);
}

}  // namespace

std::vector<const Change*> Finding::Changes() const {
  std::vector<const Change*> changes;
  for (const std::optional<Change>* change :
       {&time, &real_time, &instructions, &allocations, &peak_bytes}) {
    if (*change) changes.push_back(&**change);
  }
  return changes;
}

const Change& Finding::Worst() const { return *std::ranges::min(Changes(), {}, &Change::verdict); }

RawSamples RawOf(const SampleTable& table, Metric metric, Stage stage) {
  return {table[kBase].Of(metric, stage), table[kHead].Of(metric, stage)};
}

Verdict Judge(const Estimate& ratio, double limit) {
  if (ratio.low > limit) return Verdict::kSlower;
  if (ratio.high > limit) return Verdict::kInconclusive;
  return ratio.high < 1 && ratio.value < 1 / limit ? Verdict::kFaster : Verdict::kUnchanged;
}

Change MakeChange(const RawSamples& samples, const Estimate& ratio, double limit) {
  const double base = Middle(samples.base);
  return {Judge(ratio, limit), ratio, base, base * ratio.value, samples.size(), samples};
}

void JudgeChanges(Finding& finding) {
  if (finding.Changes().empty()) return;
  const Change& worst = finding.Worst();
  finding.verdict = worst.verdict;
  // Work that only moved to another thread is no gain.
  if (finding.real_time && finding.real_time->verdict == Verdict::kUnchanged &&
      finding.verdict == Verdict::kFaster)
    finding.verdict = Verdict::kUnchanged;
  if (worst.verdict == Verdict::kInconclusive && finding.note.empty()) {
    finding.Note(WhyInconclusive(worst, 1 + finding.threshold / 100));
  }
  if (!finding.time || !finding.instructions) return;
  const auto [worse, better] = std::minmax(finding.time->verdict, finding.instructions->verdict);
  if (worse != better && worse != Verdict::kInconclusive && better != Verdict::kInconclusive) {
    finding.Note("time and instructions disagree");
  }
}

bool SkippedAlike(const Failure& base, const Failure& head) {
  return base.kind == Failure::kReported && head.kind == Failure::kReported &&
         base.detail == head.detail;
}

void JudgeAbsence(Finding& finding, const Failure& base, const Failure& head) {
  const auto set = [&](Verdict verdict, const std::string& note) {
    finding.verdict = verdict;
    finding.Note(note);
  };
  finding.base_failed = base && !base.Absent() && base.kind != Failure::kSkipped;
  if (base.kind == Failure::kAbsent && head.kind == Failure::kAbsent) {
    set(Verdict::kInconclusive, "it is listed, but does not run under that name");
  } else if (head.kind == Failure::kAbsent) {
    set(Verdict::kMissing, "in BASE but not in HEAD");
  } else if (SkippedAlike(base, head)) {
    set(Verdict::kSkippedOnBoth, "both said " + head.detail);
  } else if (head.kind == Failure::kSkipped) {
    // Only a benchmark that BASE skipped too is known to be skipped on purpose.
    set(base.kind == Failure::kSkipped ? Verdict::kSkippedOnBoth : Verdict::kSkipped,
        "HEAD said " + head.detail);
  } else if (head && finding.base_failed) {
    set(Verdict::kFailed, "both sides failed: HEAD " + Summary(head) + "; BASE " + Summary(base));
  } else if (head) {
    set(Verdict::kFailed, "HEAD " + Summary(head));
  } else if (base.Absent()) {
    set(Verdict::kNew, "");
  } else {
    set(Verdict::kRepaired, "BASE " + Summary(base));
  }
}

bool Regressed(const Finding& finding) {
  return !finding.accepted &&
         (finding.verdict == Verdict::kSlower || finding.verdict == Verdict::kHeavier);
}

bool PassedUnseen(const GateResult& result) {
  return result.identical && std::ranges::all_of(result.findings, [](const Finding& finding) {
           return finding.verdict == Verdict::kUnchanged && finding.Changes().empty();
         });
}

bool ComparedAnything(const GateResult& result) {
  return PassedUnseen(result) || std::ranges::any_of(result.findings, [](const Finding& finding) {
           return !finding.Changes().empty();
         });
}

int ExitStatus(const Finding& finding) {
  if (finding.accepted || finding.verdict > Verdict::kInconclusive) return 0;
  return finding.verdict == Verdict::kInconclusive ? 3 : 1;
}

int ExitStatus(const GateResult& result) {
  int status = ComparedAnything(result) || result.all_new ? 0 : 3;
  for (const Finding& finding : result.findings) {
    if (status != 1 && ExitStatus(finding) != 0) status = ExitStatus(finding);
  }
  return status;
}

int CommandStatus(const GateResult& result) {
  if (result.bisection) {
    if (result.bisection->followed.name.empty()) return 2;
    return result.bisection->named || result.allow_inconclusive ? 0 : 3;
  }
  const int status = ExitStatus(result);
  const bool allowed = result.allow_inconclusive && ComparedAnything(result) && !result.unobserved;
  return status == 3 && allowed ? 0 : status;
}

}  // namespace algorace
