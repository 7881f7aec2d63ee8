// The verdict on one subject of a gate, as a pure function of its samples.
//
//   const Decision decision = Decide(table, metrics, error_rate, {.name = "BM_Parse"});
//   if (decision.next) TakeRounds(*decision.next);
#pragma once

#include <optional>

#include "algorace/decide/verdict.h"
#include "algorace/measure/rounds.h"

namespace algorace {

struct Decision {
  Finding finding;                // The verdict on the samples so far.
  std::optional<Request> next{};  // The rounds that could still change it.
};

// `blank` supplies the subject's name and threshold. `error_rate` is this subject's share of the
// whole run's chance of a false alarm.
Decision Decide(const SampleTable& table, const Metrics& metrics, double error_rate,
                const Finding& blank);

}  // namespace algorace
