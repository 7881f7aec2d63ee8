// Lists the files that a command and all its descendants use, and their crashes, by running it
// under strace.
//
//   const Outcome outcome = Run({.arguments = {"make"}, .traced = true});
//   for (const auto& [file, use] : outcome.observed.files) ...
#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "algorace/os/files.h"

namespace algorace {

struct FileUse {
  // Or executed. Otherwise it was only looked at, as by stat.
  bool opened() const { return !openers.empty(); }

  std::set<long> openers{};       // The numbers of those processes.
  std::set<std::string> names{};  // Its own, and those of symbolic links that it was reached by.
};

// By canonical path. It holds the regular files that are still there after the run.
using FileUses = std::map<std::filesystem::path, FileUse>;

struct Observed {
  FileUses files{};
  std::set<int> crashes{};  // Signals such as SIGSEGV that ended any of its processes.
};

// How many times longer a run may take under strace.
inline constexpr double kStracePatience = 10;

// Whether strace is installed, and is allowed to trace.
bool CanTrace();

// One run under strace.
class FileTrace {
 public:
  // Puts strace before a command's words, and adds to its variables.
  void Launch(std::vector<std::string>& words, std::vector<std::string>& environment) const;

  // After the run, which started in `folder`.
  Observed Read(const std::filesystem::path& folder) const;

 private:
  TemporaryFolder scratch_;
  std::filesystem::path log_ = scratch_.path() / "trace";
};

}  // namespace algorace
