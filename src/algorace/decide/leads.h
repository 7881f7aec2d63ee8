// Finds which entrants lead a race at which sizes, and where the samples cannot tell.
//
//   for (const Lead& lead : Leads(race, sweep)) Recommend(lead.leaders, lead.first, lead.last);
#pragma once

#include <cstdint>
#include <set>
#include <vector>

#include "algorace/decide/standings.h"

namespace algorace {

// A reason to distrust the first place of a heat.
struct Doubt {
  enum Kind {
    kNone,
    kWideIntervals,  // The leader ties with a rival, but the interval of their ratio is wide.
    kBusyMachine,    // The leader ties with a rival, and one of the two lacked cores.
    kEmptyLoop,      // The leader is a benchmark that takes no longer than an empty loop.
  };

  Kind kind = kNone;
  std::set<size_t> entrants{};  // The leader and, for a tie, the first such rival.
};

Doubt DoubtAbout(const RaceResult& race, const Heat& heat);

// Whether a benchmark takes only a cycle or a few per iteration, as it does once the compiler has
// removed its work.
bool LooksEmpty(const RaceResult& race, const Heat& heat, const Side& side);

// A range of sizes, from `first` to `last`, over which nobody beats the leaders. They took first
// place where the lead began.
struct Lead {
  std::set<size_t> leaders;
  uint64_t first;
  uint64_t last;
  // The largest earlier size at which they were beaten, or else the sweep's smallest size. The
  // crossover lies between this and `first`.
  uint64_t last_behind;
};

// A lead ends only where its holders are beaten or drop out, so a tie is never a crossover. Heats
// without a contest, on a busy machine, or won by an empty loop are left out.
std::vector<Lead> Leads(const RaceResult& race, const Sweep& sweep);

}  // namespace algorace
