#include "algorace/subjects/benchmark/libraries.h"

#include <map>

#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "algorace/os/elf.h"
#include "algorace/os/files.h"

namespace algorace {
namespace {

namespace fs = std::filesystem;

// Maps a library's file name to its path, which is empty if it is not found. A script or a static
// executable has no entries.
using Libraries = std::map<std::string, fs::path>;

// ldd prints "NAME => PATH (ADDRESS)", or no name where that is the path. Preloads come first.
Libraries Loaded(const Suite& suite, const std::vector<std::string>& environment = {}) {
  Libraries libraries;
  if (!ReadSection(suite.path, ".interp")) return libraries;
  const std::string said =
      Run({.arguments = {"ldd", suite.path}, .environment = environment, .folder = suite.folder})
          .output;
  for (const absl::string_view line : absl::StrSplit(said, '\n', absl::SkipEmpty())) {
    const std::vector<std::string> parts =
        absl::StrSplit(line.substr(1, line.rfind(" (0x") - 1), absl::MaxSplits(" => ", 1));
    const fs::path path = suite.folder / parts.back();
    libraries.try_emplace(fs::path(parts[0]).filename(),
                          is_regular_file(path) ? absolute(path) : "");
  }
  return libraries;
}

// The libraries that the suite would load without the caller's LD_LIBRARY_PATH and LD_PRELOAD.
Libraries Linked(const Suite& suite) { return Loaded(suite, {"LD_LIBRARY_PATH=", "LD_PRELOAD="}); }

bool SameFile(const fs::path& one, const fs::path& other) {
  std::error_code absent;
  return equivalent(one, other, absent);
}

}  // namespace

void RequireOwnLibraries(const Suite& suite, const Suite& other, const std::string& side) {
  Libraries loaded = Loaded(suite);
  Libraries loaded_by_other = Loaded(other);
  Libraries linked_by_other = Linked(other);
  for (const auto& [name, linked] : Linked(suite)) {
    const bool linked_apart = !linked.empty() && !linked_by_other[name].empty() &&
                              !SameFile(linked, linked_by_other[name]);
    const fs::path own = linked_apart ? linked : fs::path(suite.path).parent_path() / name;
    if (!exists(own) || SameFile(own, loaded[name]) ||
        !SameFile(loaded[name], loaded_by_other[name]))
      continue;
    throw Error(
        absl::StrFormat("%s uses %s, and not its own %s. Both sides would time the same code; look "
                        "at LD_LIBRARY_PATH, "
                        "LD_PRELOAD and its RPATH. If this is meant, add --allow-outside",
                        side, loaded[name].string(), own.string()));
  }
}

}  // namespace algorace
