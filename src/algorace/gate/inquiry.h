// All that the gate does about one benchmark of two executables.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "algorace/gate/pairs.h"
#include "algorace/gate/rules.h"
#include "algorace/gate/timing.h"

namespace algorace {

// Any step may throw Stopped. What was measured until then is kept.
class Inquiry {
 public:
  // `error_rate` is this benchmark's share.
  Inquiry(const std::string& name, Pairs pairs, const GateRules& rules, double error_rate);

  const std::string& name() const { return finding_.name; }

  // Runs one pair, to learn whether it runs at all, how it may be timed, and how long that takes.
  std::optional<Pair> Probe();

  // Goes on to the next look.
  void Advance();
  bool open() const;
  double SecondsAhead() const;

  // A message can repeat a name, which then seems to be listed twice.
  bool phantom() const { return phantom_; }

  Finding Conclude() const;

  Explanation Explain();

 private:
  void Attempt(const std::function<void()>& step);

  Finding finding_;
  Metrics metrics_;
  Stakes stakes_;
  Pairs pairs_;
  Timing timing_;
  double overhead_ = 0.01;  // Seconds that a run costs beyond its length.
  bool probed_ = false;
  bool counted_ = false;
  bool unpaired_ = false;
  bool phantom_ = false;
};

}  // namespace algorace
