// Judges what does not drift: instructions, allocations and peak memory.
#pragma once

#include "algorace/base/metrics.h"
#include "algorace/gate/pairs.h"

namespace algorace {

// Most such amounts repeat, and then pass after a pair or two. But they can also vary, as with
// random input, so nothing fails without the Mann-Whitney test.
void CountChanges(Pairs& pairs, const Metrics& metrics, const Stakes& stakes, Finding& finding);

// The verdict on one amount so far. A difference within `noise` passes, whatever its ratio. `slack`
// is a factor by which the true ratio may differ from that of the samples.
Change Weigh(const Paired& samples, const Stakes& stakes, double noise, double slack = 1);

}  // namespace algorace
