// Who leads at which sizes, and where the samples cannot tell.
//
//   for (const Lead& lead : Leads(race, sweep)) Recommend(lead.leaders, lead.first, lead.last);
#pragma once

#include <cstdint>
#include <set>
#include <vector>

#include "algorace/decide/standings.h"

namespace algorace {

// Why the first place of a heat may not be what it seems.
struct Doubt {
  enum Kind {
    kNone,
    kWideIntervals,  // The leader ties with a rival, but the two may well be far apart.
    kBusyMachine,    // It ties with a rival, and one of the two lacked cores for its threads.
    kEmptyLoop,      // It is a benchmark that takes no longer than a loop with nothing in it.
  };

  Kind kind = kNone;
  std::set<size_t> entrants{};  // The leader, and the first such rival.
};

Doubt DoubtAbout(const RaceResult& race, const Heat& heat);

// Whether a benchmark takes only a cycle or a few per iteration, as it does once the compiler has
// removed its work.
bool LooksEmpty(const RaceResult& race, const Heat& heat, const Side& side);

// A run of sizes at which nobody beats these entrants, and which they start in first place.
struct Lead {
  std::set<size_t> leaders;
  uint64_t first;
  uint64_t last;
  uint64_t last_behind;  // The largest smaller size at which they were beaten, or else the least.
};

// A lead ends only where its holders are beaten or drop out, so a tie is never a crossover. Heats
// without a contest, on a busy machine, or won by an empty loop are left out.
std::vector<Lead> Leads(const RaceResult& race, const Sweep& sweep);

}  // namespace algorace
