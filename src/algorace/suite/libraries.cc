#include "algorace/suite/libraries.h"

#include <algorithm>

#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "algorace/os/elf.h"
#include "algorace/os/files.h"

namespace algorace {
namespace {

namespace fs = std::filesystem;

// ldd prints "NAME => PATH (ADDRESS)", or no name where that is the path. Preloads come first.
Libraries Trace(const Suite& suite, const std::vector<std::string>& environment) {
  Libraries libraries;
  if (!ReadSection(suite.path, ".interp")) return libraries;
  const std::string said = Run({{"ldd", suite.path}, environment, suite.folder}).output;
  for (const absl::string_view line : absl::StrSplit(said, '\n', absl::SkipEmpty())) {
    const std::vector<std::string> parts =
        absl::StrSplit(line.substr(1, line.rfind(" (0x") - 1), absl::MaxSplits(" => ", 1));
    const fs::path path = suite.folder / parts.back();
    libraries.try_emplace(fs::path(parts[0]).filename(),
                          is_regular_file(path) ? absolute(path) : "");
  }
  return libraries;
}

// As without the caller's variables.
Libraries Linked(const Suite& suite) { return Trace(suite, {"LD_LIBRARY_PATH=", "LD_PRELOAD="}); }

bool SameFile(const fs::path& one, const fs::path& other) {
  std::error_code absent;
  return equivalent(one, other, absent);
}

// A side's own library is the one that it was linked to find, if the other side was linked to find
// another. Or else it is one that its build made, or that lies beside it alone.
Libraries OwnLibraries(const Suite& suite, const Suite& other) {
  std::vector<fs::path> homes = suite.built_libraries;
  const fs::path beside = fs::path(suite.path).parent_path();
  if (!SameFile(beside, fs::path(other.path).parent_path())) homes.push_back(beside);
  Libraries own;
  Libraries theirs = Linked(other);
  for (const auto& [name, path] : Linked(suite)) {
    if (!path.empty() && !theirs[name].empty() && !SameFile(path, theirs[name])) own[name] = path;
    for (const fs::path& home : homes) {
      if (exists(home / name)) own.try_emplace(name, home / name);
    }
  }
  return own;
}

}  // namespace

Libraries LibrariesOf(const Suite& suite) { return Trace(suite, suite.Start({}, {}).environment); }

void UseOwnLibraries(Suite& suite, const Suite& other, const std::string& side) {
  const Libraries own = OwnLibraries(suite, other);
  Libraries loaded = LibrariesOf(suite);
  for (const auto& [name, path] : own) {
    if (!SameFile(loaded[name], path)) suite.library_path.push_back(path.parent_path());
  }
  // These are for what a script starts, and for what is opened later.
  std::ranges::copy(suite.built_libraries, std::back_inserter(suite.library_path));
  if (!suite.library_path.empty()) loaded = LibrariesOf(suite);
  for (const auto& [name, path] : own) {
    if (SameFile(loaded[name], path)) continue;
    throw Error(absl::StrFormat(
        "%s does not load its own library %s, so a change in that would go unseen. It gets %s; "
        "look at LD_PRELOAD and its RPATH",
        side, path.string(), loaded[name].empty() ? "another" : loaded[name].string()));
  }
}

bool AreIdentical(const Suite& one, const Suite& other) {
  const auto same = [](const auto& left, const auto& right) {
    return left == right || (left.first == right.first && SameBytes(left.second, right.second));
  };
  return SameBytes(one.path, other.path) && ReadSection(one.path, ".text") &&
         std::ranges::equal(LibrariesOf(one), LibrariesOf(other), same);
}

}  // namespace algorace
