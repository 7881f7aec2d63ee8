#include "algorace/gate/settings_file.h"

#include <toml++/toml.h>
#include <algorithm>

#include "absl/strings/str_format.h"
#include "algorace/base/quote.h"
#include "algorace/os/files.h"

namespace algorace {
namespace {

std::string Normal(const std::string& path) {
  return std::filesystem::path(path).lexically_normal();
}

// Adds a text or a number to the setting's words.
void AddWord(const std::string& key, const toml::node& value, Setting& setting) {
  if (const auto* text = value.as_string()) {
    setting.words.push_back(key == "suite" ? Normal(text->get()) : text->get());
  } else if (value.is_number()) {
    setting.words.push_back(absl::StrFormat("%.15g", value.value_or(0.0)));
  } else {
    setting.fault = Quote(key) + " takes text or a number";
  }
}

// Adds a table such as { path = "bench", arguments = ["big.txt"] } to the suites or the commands.
void AddTable(const std::string& key, const toml::table& table, Settings& settings) {
  const std::string start = key == "suite" ? "path" : "run";
  OwnSettings own = {table[start].value_or(""), std::nullopt, table["read"].value_or("")};
  std::string& fault = settings[key].fault;
  if (own.start.empty()) fault = "a table in " + Quote(key) + " needs the text " + Quote(start);
  for (const auto& [name, value] : table) {
    if (name == "arguments" && value.is_array()) {
      Setting list;
      for (const toml::node& element : *value.as_array()) AddWord("arguments", element, list);
      own.arguments = list.words;
      if (!list.fault.empty()) fault = list.fault;
    } else if ((name != start && name != "read") || !value.is_string()) {
      fault = absl::StrFormat(
          "a table in %s takes the texts %s and read, and the list arguments, but not this %s",
          Quote(key), start, Quote(name.str()));
    }
  }
  const bool is_command = key == "command" || !own.read.empty();
  if (key == "suite")
    own.start = is_command ? ShellWord("./" + Normal(own.start)) : Normal(own.start);
  std::string word = own.start;
  for (const std::string& argument : own.arguments.value_or(std::vector<std::string>()))
    word += " " + ShellWord(argument);
  Setting& setting = settings[is_command ? "command" : "suite"];
  setting.words.push_back(word);
  setting.own[word] = own;
}

void AddSetting(const std::string& key, const toml::node& value, Settings& settings) {
  Setting& setting = settings[key];
  setting.is_list = value.is_array();
  setting.is_switch = value.is_boolean();
  setting.line = value.source().begin.line;
  const auto add = [&](const toml::node& one) {
    const bool is_subject = one.is_table() && (key == "suite" || key == "command");
    is_subject ? AddTable(key, *one.as_table(), settings) : AddWord(key, one, setting);
  };
  if (setting.is_switch) {
    setting.words = {value.value_or(false) ? "true" : "false"};
  } else if (setting.is_list) {
    std::for_each(value.as_array()->begin(), value.as_array()->end(), add);
  } else {
    add(value);
  }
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
      AddSetting(std::string(key), value, settings);
  }
  return settings;
} catch (const toml::parse_error& error) {
  throw Error(absl::StrFormat("%s, line %d: %s", file.string(), error.source().begin.line,
                              error.description()));
}

}  // namespace algorace
