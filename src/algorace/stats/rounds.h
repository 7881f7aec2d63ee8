// Samples are taken in short rounds, so that a machine's drift hits all sides alike.
#pragma once

#include <cstddef>
#include <vector>

namespace algorace {

// Who goes in which turn of a round. This is a Williams design: over Period(count) rounds, everyone
// has every turn, and follows everyone else, equally often.
std::vector<size_t> BalancedOrder(size_t count, size_t round);
inline size_t Period(size_t count) { return count % 2 == 1 && count > 1 ? 2 * count : count; }

// How many rounds of `seconds` each to run: whole periods, and enough for an interval at this
// error rate. Short rounds get more, so that the interval can leave out a few wild samples.
size_t RoundsFor(double error_rate, size_t period, double seconds);

}  // namespace algorace
