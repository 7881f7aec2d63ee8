#include "algorace/gate/settings_file.h"

#include <toml++/toml.h>

#include "absl/strings/str_format.h"
#include "algorace/base/quote.h"
#include "algorace/os/files.h"

namespace algorace {
namespace {

// Adds a text or a number to the setting's words.
void AddWord(const std::string& key, const toml::node& value, Setting& setting) {
  if (const auto* text = value.as_string()) {
    setting.words.push_back(text->get());
  } else if (value.is_number()) {
    setting.words.push_back(absl::StrFormat("%.15g", value.value_or(0.0)));
  } else {
    setting.fault = Quote(key) + " takes text or a number";
  }
}

Setting SettingOf(const std::string& key, const toml::node& value) {
  Setting setting = {{}, value.is_array(), value.is_boolean(), value.source().begin.line};
  if (setting.is_switch) {
    setting.words = {value.value_or(false) ? "true" : "false"};
  } else if (setting.is_list) {
    for (const toml::node& element : *value.as_array()) AddWord(key, element, setting);
  } else {
    AddWord(key, value, setting);
  }
  return setting;
}

}  // namespace

Settings ReadSettings(const std::filesystem::path& file) try {
  Settings settings;
  const toml::table whole = toml::parse(ReadText(file));
  for (const auto& [title, table] : whole) {
    if (title != "gate" || !table.is_table()) {
      settings["[" + std::string(title) + "]"] = {
          .line = title.source().begin.line,
          .fault =
              "unknown key " + Quote(title.str()) + "; all settings stand in the table [gate]"};
      continue;
    }
    for (const auto& [key, value] : *table.as_table())
      settings[std::string(key)] = SettingOf(std::string(key), value);
  }
  return settings;
} catch (const toml::parse_error& error) {
  throw Error(absl::StrFormat("%s, line %d: %s", file.string(), error.source().begin.line,
                              error.description()));
}

}  // namespace algorace
