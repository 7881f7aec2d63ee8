// Puts causes and profiles into words, for the reports of races and of gates.
//
//   document.emplace_back(Paragraph{DescribeGap({"columns", columns}, {"rows", rows}, gap)});
//   document.emplace_back(HotLoops({"columns", columns}, {"rows", rows}));
#pragma once

#include <string>

#include "algorace/decide/results.h"
#include "algorace/report/document.h"
#include "algorace/why/profile.h"

namespace algorace {

struct NamedProfile {
  std::string name;
  const Profile& profile;
};

struct Gap {
  double ratio;
  Cause cause;
  std::string item;  // What the counts are per.
};

// One sentence with the cause, and the figures that show it.
std::string DescribeGap(const NamedProfile& slower, const NamedProfile& faster, const Gap& gap);

// The hot loops of the two, as source and as assembly. It has no columns if neither has one.
SideBySide HotLoops(const NamedProfile& slower, const NamedProfile& faster);

// Appends what --why has found in a race, if anything: the causes, the hot lines and perhaps the
// loops.
void AddCauses(const RaceResult& race, bool with_loops, Document& document);

}  // namespace algorace
