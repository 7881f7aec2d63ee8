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

Names WordsOf(const toml::node& value, const std::string& key, const Option& option) {
  if (option.flag != nullptr) {
    if (!value.is_boolean()) throw Error(Quote(key) + " takes true or false");
    return {value.value_or(false) ? "true" : "false"};
  }
  if (!value.is_array()) return {WordOf(value, key)};
  if (!option.many) throw Error(Quote(key) + " takes one value, not a list");
  Names words;
  for (const toml::node& element : *value.as_array()) words.push_back(WordOf(element, key));
  return words;
}

void ReadConfig(const std::string& path, Arguments& arguments) {
  Names keys = {"arguments"};
  std::vector<Option> options = {{.name = "--", .type = "", .help = "", .many = true}};
  for (const Option& option : arguments.options) {
    if (!option.name.starts_with("--") || option.name == "--config") continue;
    keys.push_back(option.name.substr(2));
    options.push_back(option);
  }
  const std::string text = ReadText(path);
  toml::source_index line = 0;
  const auto refuse = [&](std::string_view cause) {
    return Error(absl::StrFormat("%s, line %d: %s", path, line, cause));
  };
  try {
    const toml::table file = toml::parse(text);
    // First, so that an earlier verdict is removed from there even if another key is wrong.
    arguments.defaults["--out"] = {file["gate"]["out"].value_or("")};
    for (const auto& [title, table] : file) {
      line = title.source().begin.line;
      if (title != "gate" || !table.is_table())
        throw Error("unknown key " + Quote(title.str()) +
                    "; all settings stand in the table [gate]");
      for (const auto& [key, value] : *table.as_table()) {
        line = key.source().begin.line;
        const Option& option = options[IndexOf(keys, key.str(), "key")];
        arguments.defaults[option.name] = WordsOf(value, std::string(key.str()), option);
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
  arguments.options.push_back(
      {"--config", "FILE", "TOML whose [gate] table sets any of these flags; the command line wins",
       [&](const Option&, const std::string& path) { ReadConfig(file = path, arguments); }});
}

}  // namespace algorace::cli
