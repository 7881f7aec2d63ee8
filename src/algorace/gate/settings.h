// Finds what a change does to the gate's own settings file. The gate runs with HEAD's settings, so
// a change could otherwise hide a slowdown by taking the benchmark off the list.
//
//   const SettingsChange change = CompareSettings(base, head, rules);
//   for (const Identity& identity : change.dropped) ReportAsMissing(identity);
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "algorace/decide/rules.h"
#include "algorace/git/build.h"

namespace algorace {

struct SettingsChange {
  // The subjects that BASE's settings select and HEAD's do not. A suite that is dropped as a whole
  // is named by its path.
  std::set<Identity> dropped{};
  std::optional<std::string> filter_of_base{};  // If the change alters the filter.
  std::vector<std::string> warnings{};          // A sentence for each other setting that it alters.
};

// Compares the two sides' copies of the rules' settings file, if both have one. It passes over the
// keys that the command line overrides.
SettingsChange CompareSettings(const Build& base, const Build& head, const GateRules& rules);

}  // namespace algorace
