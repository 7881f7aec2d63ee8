// Samples BASE and HEAD in alternating pairs until each benchmark is decided.
#pragma once

#include <cstddef>
#include <functional>
#include <utility>
#include <vector>

#include "algorace/stats/intervals.h"
#include "algorace/stats/rounds.h"

namespace algorace {

inline constexpr size_t kMostPairs = 512;

struct Duel {
  Duel(Sampler base, Sampler head) : sides{{std::move(base)}, {std::move(head)}} {}

  const Series& base() const { return sides[0]; }
  const Series& head() const { return sides[1]; }
  bool ran() const { return base().status.ok() && head().status.ok(); }

  std::vector<Series> sides;
  Estimate ratio;  // HEAD over BASE, if it ran.
};

struct DuelRules {
  double limit = 1.03;    // The largest ratio that passes.
  size_t benchmarks = 1;  // How many share the error rate, over all shards.
  double budget = 0;      // Seconds for all duels together.
  std::function<double()> clock;
};

// Looks at each duel after 16, 32, .. 512 pairs, and stops it once its interval is clear of the
// limit or a side fails. Every look gets an equal share of the error rate. Every duel gets one
// pair whatever the budget; the rest of the time is shared evenly among the undecided.
void RunDuels(std::vector<Duel>& duels, const DuelRules& rules);

}  // namespace algorace
