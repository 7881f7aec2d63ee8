// Builds any commit in a scratch folder, or finds that build in the user's cache.
#pragma once

#include <deque>
#include <map>
#include <string>
#include <utility>

#include "algorace/base/progress.h"
#include "algorace/os/cache.h"
#include "algorace/revision/build.h"
#include "algorace/revision/git.h"

namespace algorace {

struct Recipe {
  std::string command{};  // For sh.
  std::vector<Suite> suites{};
  std::vector<std::string> products{};  // The suites' paths, and the commands' own programs.
  std::string directory{};  // In the tree. The command runs there, and paths start there.
  double timeout = 4 * 3600;
};

// The fault of one commit.
struct Unbuildable : Error {
  explicit Unbuildable(const std::string& message, std::deque<std::string> end_of_log = {})
      : Error(message), log(std::move(end_of_log)) {}

  std::deque<std::string> log;
};

class Builder {
 public:
  Builder(Git git, Recipe recipe, Progress progress);

  // The build is there for as long as this object. `side` is what messages call the commit. Unless
  // it `may_lack` some, it has every suite.
  Build Get(const Commit& commit, const std::string& side, bool may_lack = false);

 private:
  std::filesystem::path Start(const std::filesystem::path& folder) const;
  void RunCommand(const std::filesystem::path& folder, const std::string& name,
                  const std::string& hint) const;

  Git git_;
  Recipe recipe_;
  Progress progress_;
  FolderCache cache_;
  std::map<std::string, FolderCache::Entry> in_use_;
};

}  // namespace algorace
