// Names the cause of a gap between two sides, from their profiles. A wrong cause is worse than
// none, so it is unclear unless one kind of evidence is enough for a good part of the gap.
//
//   const Cause cause = CauseOfGap(columns, rows, {.slower = 4.1, .faster = 0.4});  // kCache
#pragma once

#include "algorace/why/profile.h"

namespace algorace {

// The measured nanoseconds for the item that the counts are of.
struct GapTimes {
  double gap() const { return slower - faster; }

  double slower = 0;
  double faster = 0;
};

Cause CauseOfGap(const Profile& slower, const Profile& faster, const GapTimes& times);

}  // namespace algorace
