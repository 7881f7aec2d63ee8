#include "algorace/cli/config.h"

#include <toml++/toml.h>

#include "absl/strings/str_format.h"
#include "algorace/base/names.h"
#include "algorace/base/quote.h"
#include "algorace/os/files.h"

namespace algorace::cli {
namespace {

// As it would stand on the command line.
std::string WordOf(const toml::node& value, const std::string& key) {
  if (const auto* text = value.as_string()) return text->get();
  if (value.is_number()) return absl::StrFormat("%.15g", value.value_or(0.0));
  throw Error(Quote(key) + " takes text or a number");
}

Names WordsOf(const toml::node& value, const std::string& key, bool many) {
  if (!value.is_array()) return {WordOf(value, key)};
  if (!many) throw Error(Quote(key) + " takes one value, not a list");
  Names words;
  for (const toml::node& element : *value.as_array()) words.push_back(WordOf(element, key));
  return words;
}

void Set(const std::string& key, const toml::node& value, Arguments& arguments) {
  if (key == "arguments") {
    arguments.default_after_dashes = WordsOf(value, key, /*many=*/true);
    return;
  }
  CLI::Option* option = arguments.get_option("--" + key);
  if (option->get_expected_min() > 0)
    return arguments.SetDefault(option, WordsOf(value, key, option->get_expected_max() > 1));
  if (!value.is_boolean()) throw Error(Quote(key) + " takes true or false");
  arguments.SetDefault(option, {value.value_or(false) ? "true" : "false"});
}

void ReadConfig(const std::string& path, Arguments& arguments) {
  Names keys = {"arguments"};
  for (const CLI::Option* option : arguments.get_options()) {
    const std::string flag = option->get_name();
    if (flag.starts_with("--") && flag != "--config" && flag != "--help")
      keys.push_back(flag.substr(2));
  }
  const std::string text = ReadText(path);
  toml::source_index line = 0;
  const auto refuse = [&](std::string_view cause) {
    return Error(absl::StrFormat("%s, line %d: %s", path, line, cause));
  };
  try {
    const toml::table file = toml::parse(text);
    // First, so that an earlier verdict is removed from there even if another key is wrong.
    if (const auto* out = file["gate"]["out"].as_string()) Set("out", *out, arguments);
    for (const auto& [title, table] : file) {
      line = title.source().begin.line;
      if (title != "gate" || !table.is_table())
        throw Error("unknown key " + Quote(title.str()) +
                    "; all settings stand in the table [gate]");
      for (const auto& [key, value] : *table.as_table()) {
        line = key.source().begin.line;
        Set(keys[IndexOf(keys, key.str(), "key")], value, arguments);
      }
    }
  } catch (const toml::parse_error& error) {
    line = error.source().begin.line;
    throw refuse(error.description());
  } catch (const Error& error) {
    throw refuse(error.what());
  }
}

}  // namespace

void AddConfig(Arguments& arguments, std::filesystem::path& file) {
  arguments.AddReader(
      "--config", "FILE", "TOML whose [gate] table sets any of these flags; the command line wins",
      /*many=*/false, [&](const std::string& path) { ReadConfig(file = path, arguments); });
}

}  // namespace algorace::cli
