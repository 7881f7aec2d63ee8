// What the gate can find, and what that means for the build.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "algorace/base/status.h"
#include "algorace/stats/intervals.h"

namespace algorace {

// The chance that a whole run raises a false alarm.
inline constexpr double kGateErrorRate = 0.01;

// From worst to best.
enum class Verdict {
  kFailed,
  kMissing,
  kSkipped,
  kSlower,
  kInconclusive,
  kFaster,
  kRepaired,
  kNew,
  kSkippedOnBoth,
  kUnchanged,
};

// One metric of one benchmark.
struct Change {
  Estimate ratio;   // HEAD over BASE.
  double base = 0;  // Nanoseconds or instructions per iteration.
  double head = 0;
  size_t samples = 0;  // Per side.
};

struct Finding {
  std::string name;
  Verdict verdict = Verdict::kUnchanged;
  std::optional<Change> time{};
  std::optional<Change> instructions{};
  std::string detail{};
  bool accepted = false;
};

struct GateResult {
  std::vector<Finding> findings{};
  std::vector<std::string> warnings{};
};

// `limit` is the largest ratio that passes, such as 1.03.
Verdict Judge(const Estimate& ratio, double limit);

// Sets the verdict of a benchmark that both sides ran, from its worst metric. `advice` says how to
// get more samples.
void JudgeChanges(Finding& finding, double limit, const std::string& advice);

// Sets the verdict of a benchmark that did not run on both sides.
void JudgeAbsence(Finding& finding, const Status& base, const Status& head);

// Whether --accept can excuse it. A failure is never intended.
bool IsExcusable(Verdict verdict);

// 1 if the gate fails, 3 if it cannot rule out a regression, else 0.
int ExitStatus(const Finding& finding);

}  // namespace algorace
