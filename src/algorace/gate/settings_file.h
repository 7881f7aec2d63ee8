// Reads the TOML file in which a project keeps the settings of its gate. Which keys exist is the
// command line's concern, so this takes any key.
//
//   for (const auto& [key, setting] : ReadSettings("perf.toml")) Use(key, setting.words);
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace algorace {

// The value of one key in the table [gate].
struct Setting {
  std::vector<std::string> words{};  // As they would stand on the command line.
  bool is_list = false;
  bool is_switch = false;  // Whether it is true or false.
  size_t line = 0;
  std::string fault{};  // What is wrong with it, if no flag could take it.
};

using Settings = std::map<std::string, Setting>;

// Throws Error, with the file and the line, if the text is not TOML.
Settings ReadSettings(const std::filesystem::path& file);

}  // namespace algorace
