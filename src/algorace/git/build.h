// One side of a gate, ready to run.
#pragma once

#include <deque>
#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "algorace/git/git.h"
#include "algorace/subjects/benchmark/suite.h"

namespace algorace {

// The fault of one commit.
struct Unbuildable : Error {
  explicit Unbuildable(const std::string& message, std::deque<std::string> end_of_log = {})
      : Error(message), log(std::move(end_of_log)) {}

  std::deque<std::string> log;
};

// What was seen of a build that we ran.
struct BuildRecord {
  // Whether the file was last written, or put in its place, while the build ran.
  bool Wrote(const std::filesystem::path& file) const {
    const double changed = ChangeTime(file);
    return started <= changed && changed <= finished;
  }

  // Whether an outside file is as the build installed it, though a later one may have done so
  // again.
  bool Left(const std::filesystem::path& file) const {
    return Wrote(file) || (left_outside.contains(file) && left_outside.at(file) == Checksum(file));
  }

  [[noreturn]] void ThrowFailure() const { throw Unbuildable(failure, end_of_log); }

  Git git;  // The user's clone.
  Commit commit;
  std::filesystem::path links;  // The folder in which the compilers noted their links.
  std::set<std::filesystem::path> sources{};  // The files that were there before it.
  std::vector<std::string> pointers{};  // Those for which Git LFS has not brought the content.
  double started = 0;                   // These two are as by ChangeTime.
  double finished = 0;
  std::string failure{};  // Why it failed, if it did.
  std::deque<std::string> end_of_log{};
  // These two are empty unless it was traced.
  FileUses used{};
  std::map<std::filesystem::path, std::string>
      left_outside{};  // Checksums of what it wrote outside.
};

struct Build {
  // Only BASE can be such a build, and only if the change adds what is timed.
  bool failed() const { return record && !record->failure.empty(); }

  std::vector<Suite> suites{};
  std::filesystem::path top{};     // Its own folder, as a canonical path. A lone suite has none.
  std::filesystem::path folder{};  // In `top`. The suites and the commands start there.
  std::optional<BuildRecord> record{};
};

inline bool Made(const Suite& suite) { return std::filesystem::is_regular_file(suite.path); }

// The suites' names are their paths from the `directory` in `top`.
inline Build BuildIn(const std::filesystem::path& top, const std::string& directory,
                     std::vector<Suite> suites) {
  const std::filesystem::path folder = directory.empty() ? top : top / directory;
  for (Suite& suite : suites) {
    suite.folder = folder;
    suite.path = folder / suite.name;
  }
  return {suites, top, folder};
}

}  // namespace algorace
