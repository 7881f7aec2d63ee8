#include "algorace/gate/inquiry.h"

#include <algorithm>

#include "algorace/gate/counting.h"
#include "algorace/gate/explain.h"

namespace algorace {

namespace {

// Memory is two amounts: allocations and the peak.
int Amounts(const Metrics& metrics) {
  return (metrics.time ? 1 : 0) + (metrics.instructions ? 1 : 0) + (metrics.memory ? 2 : 0);
}

}  // namespace

Inquiry::Inquiry(const std::string& name, Pairs pairs, const GateRules& rules, double error_rate)
    : finding_{name, rules.ThresholdOf(name)},
      metrics_(rules.metrics),
      stakes_{1 + finding_.threshold / 100, error_rate / Amounts(metrics_)},
      pairs_(std::move(pairs)),
      timing_(stakes_),
      counted_(!metrics_.NeedsValgrind()) {}

std::optional<Pair> Inquiry::Probe() {
  std::optional<Pair> pair;
  Attempt([&] {
    pair = pairs_.Time(kShortSeconds);
    overhead_ = (pair->base.seconds + pair->head.seconds) / 2;
    probed_ = true;
  });
  return pair;
}

void Inquiry::Advance() {
  Attempt([&] {
    if (!counted_) CountChanges(pairs_, metrics_, stakes_, finding_);
    counted_ = true;
    if (!metrics_.time) return;
    timing_.Advance([&](double seconds, Paired& times) {
      const Pair pair = pairs_.Time(seconds);
      // Repetitions within one process are one sample.
      times.Add(Median(pair.base.run.times()).value, Median(pair.head.run.times()).value);
    });
  });
}

bool Inquiry::open() const {
  return !unpaired_ && (!counted_ || (metrics_.time && timing_.open()));
}

double Inquiry::SecondsAhead() const {
  if (!open()) return 0;
  const double counts = 2 * (1 + 10 * overhead_) + (metrics_.memory ? 2 * (1 + overhead_) : 0);
  return (counted_ ? 0 : counts) + (metrics_.time ? timing_.SecondsAhead(overhead_) : 0);
}

Finding Inquiry::Conclude() const {
  Finding finding = finding_;
  if (unpaired_ && finding.verdict != Verdict::kInconclusive) return finding;
  timing_.Report(finding);
  pairs_.Report(stakes_, finding);
  if (finding.Changes().empty() && open()) finding.Note("not reached");
  JudgeChanges(finding);
  // Where counts are blind, only time can stand in for them.
  const bool blind = !metrics_.time && !finding.instructions && !finding.allocations;
  const bool unfinished = !counted_ || (metrics_.time && !finding.time);
  if (blind || unfinished) finding.verdict = std::min(finding.verdict, Verdict::kInconclusive);
  return finding;
}

Explanation Inquiry::Explain() try {
  const Pair pair = pairs_.CountLoops();
  return algorace::Explain(pair.base.count, pair.head.count);
} catch (const Error& error) {
  return {.note = error.what()};
}

void Inquiry::Attempt(const std::function<void()>& step) try {
  step();
} catch (const Unpaired& unpaired) {
  unpaired_ = true;
  const bool absent =
      unpaired.base.kind == Status::kAbsent && unpaired.head.kind == Status::kAbsent;
  phantom_ = absent && pairs_.benchmark().occurrence > 1;
  if (probed_ && unpaired.head.ok()) {
    finding_.Note("BASE ran at first, but then " + unpaired.base.message);  // That is no repair.
  } else {
    JudgeAbsence(finding_, unpaired.base, unpaired.head);
  }
}

}  // namespace algorace
