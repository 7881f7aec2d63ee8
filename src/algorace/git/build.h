// Describes one side of a gate that is ready to run: its folder, its suites and, if algorace built
// it, a record of that build.
//
//   const Build build = BuildIn("/scratch/tree", "", {{.path = "bench"}});
//   if (!SuiteExists(build.suites[0])) throw Error("there is no suite");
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

// Thrown if a commit does not build, or its build lacks a suite. Other commits may still work.
struct Unbuildable : Error {
  explicit Unbuildable(const std::string& message, std::deque<std::string> end_of_log = {})
      : Error(message), log(std::move(end_of_log)) {}

  std::deque<std::string> log;  // The last lines of the build's log.
};

// What algorace observed while it built one commit.
struct BuildRecord {
  // Whether the file was last written, or put in its place, while the build ran.
  bool Wrote(const std::filesystem::path& file) const {
    const double changed = ChangeTime(file);
    return started <= changed && changed <= finished;
  }

  // Whether a file outside the side's folder is as this build left it. That also holds if a later
  // build wrote it again with the same content.
  bool Left(const std::filesystem::path& file) const {
    return Wrote(file) || (left_outside.contains(file) && left_outside.at(file) == Checksum(file));
  }

  [[noreturn]] void ThrowFailure() const { throw Unbuildable(failure, end_of_log); }

  Git git;  // The user's clone.
  Commit commit;
  std::filesystem::path links;  // The folder in which the compiler wrappers recorded each link.
  std::set<std::filesystem::path> sources{};  // The files that were there before the build.
  std::vector<std::string> pointers{};        // Files that are Git LFS pointers, without content.
  // When the build started and finished, on the clock of ChangeTime().
  double started = 0;
  double finished = 0;
  std::string failure{};  // Why it failed, if it did.
  std::deque<std::string> end_of_log{};
  // The files that the build used. This is empty unless the build was traced.
  FileUses used{};
  // Checksums of the files in `used` that the build wrote outside its scratch folder.
  std::map<std::filesystem::path, std::string> left_outside{};
};

struct Build {
  // A gate goes on with a failed build only if it is BASE's, and the change adds what is timed.
  bool failed() const { return record && !record->failure.empty(); }

  std::vector<Suite> suites{};
  // The root of the side's tree, as a canonical path. It is empty for a lone executable.
  std::filesystem::path top{};
  std::filesystem::path folder{};       // Where the suites and commands run. It lies within `top`.
  std::optional<BuildRecord> record{};  // Present only if algorace ran the build.
};

// Whether the suite's executable exists.
inline bool SuiteExists(const Suite& suite) { return std::filesystem::is_regular_file(suite.path); }

// Describes the tree at `top` as a side. Each suite's path is given relative to `top/directory`.
inline Build BuildIn(const std::filesystem::path& top, const std::string& directory,
                     std::vector<Suite> suites) {
  const std::filesystem::path folder = directory.empty() ? top : top / directory;
  for (Suite& suite : suites) {
    suite.folder = folder;
    suite.path = folder / suite.path;
  }
  return {suites, top, folder};
}

}  // namespace algorace
