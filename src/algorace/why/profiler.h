// Profiles the sides of any subject, in two runs of each: one under the sampler, for where its time
// goes, and one under Callgrind, for its counts. Neither changes the code that was timed.
//
//   std::map<size_t, Profiled> sides = ProfileSides(subject, table, {kBase, kHead}, rules);
//   const Cause cause = CauseOfGap(sides.at(kHead).profile, sides.at(kBase).profile, times);
#pragma once

#include <filesystem>
#include <map>
#include <vector>

#include "algorace/measure/subject.h"
#include "algorace/why/profile.h"
#include "algorace/why/symbols.h"

namespace algorace {

// A profile, with all that it was made from.
struct Profiled {
  Symbols symbols;
  Profile profile{};
  CallGraph sampled{};  // It is empty if there were too few samples to go by.
  CallGraph counted{};
  double iterations = 0;      // How many items were counted, or 0 if counting failed.
  std::string uncountable{};  // Why that failed, or why the counts may not be of what was timed.
};

struct ProfileRules {
  std::map<size_t, std::filesystem::path>
      roots{};              // Of each side's source. By default, our folder.
  bool fine_clock = false;  // Whether the sides are known never to wait or to use threads.
  double deadline = INFINITY;
};

// `table` has the sides' timed rounds. Whatever cannot be found out is said in Profile::missing.
// Throws Stopped at the deadline, or on an interrupt.
std::map<size_t, Profiled> ProfileSides(Subject& subject, const SampleTable& table,
                                        const std::vector<size_t>& sides,
                                        const ProfileRules& rules);

}  // namespace algorace
