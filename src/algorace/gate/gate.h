// Decides whether HEAD is slower than BASE. Both functions throw Error if that cannot be done.
#pragma once

#include <functional>

#include "algorace/base/progress.h"
#include "algorace/gate/rules.h"
#include "algorace/suite/suite.h"

namespace algorace {

struct GateListener {
  Progress progress;
  std::function<void(double seconds)> forecast;  // For the first verdicts, once that is known.
};

// On an interrupt it returns what it has, to a caller that holds an InterruptGuard.
GateResult GateExecutables(const Suite& base, const Suite& head, const GateRules& rules,
                           const GateListener& listener);

GateResult GateRecordings(const Recording& base, const Recording& head, const GateRules& rules);

}  // namespace algorace
