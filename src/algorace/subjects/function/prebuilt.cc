#include "algorace/subjects/function/prebuilt.h"

#include <algorithm>
#include <filesystem>
#include <set>

#include "absl/strings/str_split.h"
#include "algorace/os/pattern.h"
#include "algorace/os/process.h"

namespace algorace {
namespace {

using Strings = std::vector<std::string>;

// The values of a flag such as -L, whether they follow it at once or as the next word.
Strings ValuesOf(const std::string& flag, const Strings& words) {
  Strings values;
  for (size_t i = 0; i < words.size(); ++i) {
    if (!words[i].starts_with(flag)) continue;
    values.push_back(words[i] == flag && i + 1 < words.size() ? words[i + 1]
                                                              : words[i].substr(flag.size()));
  }
  return values;
}

// Searches for a library as the linker does, but not in the system's folders. Returns an empty
// string if it is found nowhere else.
std::string FindLibrary(const std::string& name, const Strings& words) {
  Strings folders = ValuesOf("-L", words);
  const Strings usual =
      absl::StrSplit(Variable("LIBRARY_PATH") + ":/usr/local/lib", ':', absl::SkipEmpty());
  folders.insert(folders.end(), usual.begin(), usual.end());
  const Strings files = name.starts_with(':') ? Strings{name.substr(1)}
                                              : Strings{"lib" + name + ".so", "lib" + name + ".a"};
  for (const std::filesystem::path folder : folders) {
    for (const std::string& file : files) {
      if (std::filesystem::exists(folder / file)) return folder / file;
    }
  }
  return "";
}

// readelf starts each member of an archive with a line of its own, and every member needs a record.
bool IsKnownToBeOptimised(const std::string& file) {
  static const Pattern kRecord("(GNU C|GNU Fortran|clang).* -[a-zA-Z]");
  static const Pattern kLastLevel(".* (-O[^ ]*)");
  const Outcome dump = Run({.arguments = {"readelf", "--wide", "--string-dump=.GCC.command.line",
                                          "--debug-dump=info", "--dwarf-depth=1", "--", file}});
  if (dump.failure) return false;
  const Strings members = absl::StrSplit(dump.output, "\nFile: ", absl::SkipWhitespace());
  return !members.empty() && std::ranges::all_of(members, [](const std::string& member) {
    std::set<std::string> levels;
    for (const std::string& line : Strings(absl::StrSplit(member, '\n'))) {
      if (kRecord.FoundIn(line)) levels.insert(kLastLevel.Capture(line).value_or("-O0"));
    }
    return !levels.empty() && !levels.contains("-O0") && !levels.contains("-Og");
  });
}

}  // namespace

std::vector<std::string> NotKnownToBeOptimised(const std::vector<std::string>& arguments) {
  static const Pattern kBuilt(R"(^[^-].*\.(o|obj|a|so(\.[0-9]+)*)$)");
  Strings words;
  for (const std::string& argument : arguments) {
    Strings parts = {argument};
    if (argument.starts_with("-Wl,")) parts = absl::StrSplit(argument, ',');
    words.insert(words.end(), parts.begin(), parts.end());
  }
  std::set<std::string> files;
  for (const std::string& word : words) {
    if (kBuilt.FoundIn(word) && std::filesystem::exists(word)) files.insert(word);
  }
  for (const std::string& name : ValuesOf("-l", words)) files.insert(FindLibrary(name, words));
  files.erase("");
  std::erase_if(files, IsKnownToBeOptimised);
  return {files.begin(), files.end()};
}

}  // namespace algorace
