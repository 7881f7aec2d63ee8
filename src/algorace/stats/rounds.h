// Samples contenders in short rounds, so that a machine's drift hits all of them alike.
#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "algorace/base/status.h"

namespace algorace {

// Takes one measurement, or says why there is none.
using Sampler = std::function<Measured<double>()>;

struct Contender {
  Sampler sampler;
  std::vector<double> samples{};  // One per round.
  Status status{};                // After a failure, it sits out the remaining rounds.
};

// Who goes in which turn of a round. This is a Williams design: over `count` rounds (twice as many
// if that is odd) everyone has every turn, and follows everyone else, equally often.
std::vector<size_t> BalancedOrder(size_t count, size_t round);

void RunRound(std::vector<Contender>& contenders, size_t round);

}  // namespace algorace
