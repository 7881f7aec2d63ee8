// Reads the TOML file in which a project keeps the settings of its gate. Which keys exist is the
// command line's concern, so this takes any key.
//
//   for (const auto& [key, setting] : ReadSettings("perf.toml")) Use(key, setting.words);
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace algorace {

// What a suite or a command has of its own, if it is written as a table.
struct OwnSettings {
  std::string start{};  // The suite's path, or the command without `arguments`.
  std::optional<std::vector<std::string>> arguments{};
  std::string read{};
};

// The value of one key in the table [gate].
struct Setting {
  std::vector<std::string> words{};  // As they would stand on the command line.
  bool is_list = false;
  bool is_switch = false;  // Whether it is true or false.
  size_t line = 0;
  std::string fault{};  // What is wrong with it, if no flag could take it.
  // By word. Such a table is one word, its start with its arguments, which is also its name. A
  // suite with a `read` is not Google Benchmark's, so it is listed among the commands.
  std::map<std::string, OwnSettings> own{};
};

using Settings = std::map<std::string, Setting>;

// Throws Error, with the file and the line, if the text is not TOML.
Settings ReadSettings(const std::filesystem::path& file);

}  // namespace algorace
