// Lists the files that a command and all its descendants use, and their crashes, by running it
// under strace.
//
//   const Outcome outcome = Run({.arguments = {"make"}, .tracing = Tracing::kOpenedFiles});
//   for (const auto& [file, use] : outcome.observed.files) ...
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "algorace/os/files.h"

namespace algorace {

struct FileUse {
  // Whether the file was opened or executed. Otherwise it was only looked at, as by stat.
  bool opened() const { return !openers.empty(); }

  std::set<long> openers{};       // The IDs of the processes that opened or executed it.
  std::set<std::string> names{};  // Its file name, and those of symbolic links that led to it.
};

// The regular files that were used and still exist after the run, by canonical path.
using FileUses = std::map<std::filesystem::path, FileUse>;

struct Observed {
  FileUses files{};
  std::set<int> crashes{};  // Signals such as SIGSEGV that ended any of its processes.
  // Every path that it used and did not make itself, as it was asked for, with whether it was
  // opened. There is none if these may not be all that it read, or are no longer as it found them.
  std::optional<std::map<std::filesystem::path, bool>> inputs{};
};

// How many times longer a run may take under strace.
inline constexpr double kStraceTimeoutFactor = 10;

// Whether strace is installed, and is allowed to trace.
bool CanTrace();

// How much of a run is traced.
enum class Tracing {
  kNone,
  kOpenedFiles,  // Enough for Observed::files and crashes.
  kAllPaths,     // Also calls such as stat, for Observed::inputs. It would slow a build too much.
};

// One run under strace.
class FileTrace {
 public:
  explicit FileTrace(Tracing tracing) : thorough_(tracing == Tracing::kAllPaths) {}

  // Rewrites a command's arguments and environment so that it runs under strace.
  void Launch(std::vector<std::string>& words, std::vector<std::string>& environment) const;

  // Parses the log after the run. `folder` is the working directory in which the command started.
  Observed Read(const std::filesystem::path& folder) const;

 private:
  bool thorough_;
  TemporaryFolder scratch_;
  double started_ = ChangeTime(scratch_.path());
  std::filesystem::path log_ = scratch_.path() / "trace";
};

}  // namespace algorace
