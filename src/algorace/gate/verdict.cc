#include "algorace/gate/verdict.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"

namespace algorace {
namespace {

std::string WhyInconclusive(const Change& change, double limit) {
  const Estimate& ratio = change.ratio;
  if (!ratio.bounded() || ratio.low <= 0) {
    return absl::StrFormat("too few samples (%d) to resolve any change", change.samples);
  }
  return absl::StrFormat("could only have resolved a slowdown of %.1f%% or more",
                         (limit * ratio.value / ratio.low - 1) * 100);
}

}  // namespace

Verdict Judge(const Estimate& ratio, double limit) {
  if (ratio.low > limit) return Verdict::kSlower;
  if (ratio.high > limit) return Verdict::kInconclusive;
  return ratio.high < 1 && ratio.value < 1 / limit ? Verdict::kFaster : Verdict::kUnchanged;
}

void JudgeChanges(Finding& finding, double limit, const std::string& advice) {
  const auto judge = [&](const std::optional<Change>& change) {
    return change ? Judge(change->ratio, limit) : Verdict::kUnchanged;
  };
  const Verdict by_time = judge(finding.time);
  const Verdict by_count = judge(finding.instructions);
  finding.verdict = std::min(by_time, by_count);
  const bool decided = by_time != Verdict::kInconclusive && by_count != Verdict::kInconclusive;
  if (finding.verdict == Verdict::kInconclusive) {
    finding.detail = by_time == Verdict::kInconclusive
                         ? WhyInconclusive(*finding.time, limit) + "; " + advice
                         : WhyInconclusive(*finding.instructions, limit) +
                               "; its count varies, or its loop is too short";
  } else if (finding.time && finding.instructions && decided && by_time != by_count) {
    finding.detail = "time and instructions disagree";
  }
}

void JudgeAbsence(Finding& finding, const Status& base, const Status& head) {
  const auto set = [&](Verdict verdict, const char* side, const Status& status) {
    finding.verdict = verdict;
    finding.detail = absl::StrCat(side, status.message);
  };
  if (head.kind == Status::kAbsent) {
    set(Verdict::kMissing, "in BASE but not in HEAD", head);
  } else if (head.kind == Status::kSkipped) {
    // Only a benchmark that BASE skipped too is known to be skipped on purpose.
    set(base.kind == Status::kSkipped ? Verdict::kSkippedOnBoth : Verdict::kSkipped, "HEAD said ",
        head);
  } else if (!head.ok()) {
    set(Verdict::kFailed, "HEAD ", head);
  } else if (base.kind == Status::kAbsent) {
    set(Verdict::kNew, "", base);
  } else {
    set(Verdict::kRepaired, base.kind == Status::kSkipped ? "BASE skipped it: " : "BASE ", base);
  }
}

bool IsExcusable(Verdict verdict) {
  return verdict > Verdict::kFailed && verdict <= Verdict::kInconclusive;
}

int ExitStatus(const Finding& finding) {
  if (finding.accepted || finding.verdict > Verdict::kInconclusive) return 0;
  return finding.verdict == Verdict::kInconclusive ? 3 : 1;
}

}  // namespace algorace
