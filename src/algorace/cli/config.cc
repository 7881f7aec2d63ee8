#include "algorace/cli/config.h"

#include "absl/strings/str_format.h"
#include "algorace/algorace.h"
#include "algorace/base/names.h"
#include "algorace/base/quote.h"

namespace algorace::cli {
namespace {

void Set(const std::string& key, const Setting& setting, Arguments& arguments) {
  if (!setting.fault.empty()) throw Error(setting.fault);
  Names keys = {"arguments"};
  for (const CLI::Option* option : arguments.get_options()) {
    const std::string flag = option->get_name();
    if (flag.starts_with("--") && flag != "--config" && flag != "--help")
      keys.push_back(flag.substr(2));
  }
  IndexOf(keys, key, "key");
  CLI::Option* option = key == "arguments" ? nullptr : arguments.get_option("--" + key);
  const bool is_switch = option != nullptr && option->get_expected_min() == 0;
  if (setting.is_switch != is_switch)
    throw Error(Quote(key) + (is_switch ? " takes true or false" : " takes text or a number"));
  if (option == nullptr) {
    arguments.default_after_dashes = setting.words;
    return;
  }
  if (setting.is_list && option->get_expected_max() <= 1)
    throw Error(Quote(key) + " takes one value, not a list");
  arguments.SetDefault(option, setting.words);
}

void SetAll(const std::string& path, const Settings& settings, Arguments& arguments) {
  // This comes first, so that an earlier verdict is removed from there even if a key is wrong.
  if (settings.contains("out"))
    arguments.SetDefault(arguments.get_option("--out"), settings.at("out").words);
  for (const auto& [key, setting] : settings) {
    try {
      Set(key, setting, arguments);
    } catch (const Error& error) {
      throw Error(absl::StrFormat("%s, line %d: %s", path, setting.line, error.what()));
    }
  }
}

}  // namespace

void AddConfig(Arguments& arguments, std::filesystem::path& file, Settings& settings) {
  arguments.AddReader("--config", "FILE",
                      "TOML whose [gate] table sets any of these flags; the command line wins",
                      /*many=*/false, [&](const std::string& path) {
                        file = path;
                        settings = ReadSettings(path);
                        SetAll(path, settings, arguments);
                      });
}

}  // namespace algorace::cli
