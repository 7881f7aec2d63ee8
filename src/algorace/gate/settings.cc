#include "algorace/gate/settings.h"

#include <algorithm>
#include <map>

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "algorace/base/json.h"
#include "algorace/base/names.h"
#include "algorace/base/quote.h"
#include "algorace/gate/settings_file.h"
#include "algorace/os/files.h"

namespace algorace {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

// The words of each setting. Unknown keys are accepted, since BASE's file may be meant for another
// release of algorace.
std::map<std::string, Words> WordsByKey(const fs::path& file) {
  std::map<std::string, Words> settings;
  for (const auto& [key, setting] : ReadSettings(file)) {
    settings[key] = setting.words;
    for (const auto& [word, own] : setting.own) {
      if (!own.read.empty()) settings["read of " + word] = {own.read};
    }
  }
  return settings;
}

std::string Shown(const Words& words) {
  return words.empty() ? "the default" : Quote(absl::StrJoin(words, ", "), 200);
}

// The commands, and the benchmarks of BASE, that one side's settings select. A suite that is not
// part of this run has not been built, so its path stands for its benchmarks.
std::set<Identity> Selected(std::map<std::string, Words>& settings, const Build& base) {
  const Filter filter(absl::StrJoin(settings["filter"], ""));
  std::set<Identity> selected;
  for (const std::string& command : settings["command"]) {
    if (filter.Selects(command)) selected.insert({AsParsed(command)});
  }
  for (const std::string& path : settings["suite"]) {
    const auto suite = std::ranges::find(base.suites, path, &Suite::name);
    if (suite == base.suites.end()) {
      selected.insert({path});
    } else if (SuiteExists(*suite)) {
      for (const Benchmark& benchmark : suite->List(absl::StrJoin(settings["filter"], "")))
        selected.insert({benchmark.UniqueName(), path});
    }
  }
  return selected;
}

}  // namespace

SettingsChange CompareSettings(const Build& base, const Build& head, const GateRules& rules) {
  const fs::path& home = head.record ? head.record->git.tree : head.top;
  if (rules.bisecting || head.top.empty() || !IsWithin(rules.settings_file, home)) return {};
  const fs::path path = rules.settings_file.lexically_relative(home);
  if (!is_regular_file(base.top / path) || !is_regular_file(head.top / path)) return {};
  std::map<std::string, Words> before;
  std::map<std::string, Words> after;
  try {
    before = WordsByKey(base.top / path);
    after = WordsByKey(head.top / path);
  } catch (const Error& error) {
    // The change may be the one that mends the file, so this cannot be an error.
    return {.warnings = {absl::StrFormat("The two sides' copies of %s cannot be compared: %s.",
                                         path.string(), error.what())}};
  }
  for (const auto& [key, words] : after) before.try_emplace(key);
  const std::map<std::string, Words> in_force = {
      {"suite", NamesOf(head.suites)}, {"command", rules.commands}, {"filter", {rules.filter}}};

  SettingsChange change;
  for (const auto& [key, old] : before) {
    if (old != after[key] && key != "suite" && key != "command" &&
        !rules.overridden.contains(key)) {
      change.warnings.push_back(
          absl::StrFormat("The change alters the setting %s in %s, from %s to %s.", key,
                          path.string(), Shown(old), Shown(after[key])));
    }
  }
  if (rules.shards > 1 && before["shard"] != after["shard"] && !rules.overridden.contains("shard"))
    change.dropped.insert({"the other shards"});
  bool selects_alike = true;
  for (const auto& [key, words] : in_force) {
    if (rules.overridden.contains(key)) before[key] = after[key] = words;
    selects_alike &= before[key] == after[key];
  }
  if (selects_alike) return change;
  if (before["filter"] != after["filter"])
    change.filter_of_base = absl::StrJoin(before["filter"], "");
  change.dropped.merge(Selected(before, base));
  for (const Identity& kept : Selected(after, base)) change.dropped.erase(kept);
  return change;
}

}  // namespace algorace
