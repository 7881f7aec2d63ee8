// Puts a commit or the working tree in a scratch folder, with its submodules.
//
// `git worktree add` would register the folder in the user's clone, and both it and `git archive`
// leave submodules empty. So each part is written straight from the clone that the user has of it.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "algorace/git/git.h"

namespace algorace {

class Checkout {
 public:
  // Finds the submodules, and fetches a commit of one only if the user's clone of it lacks that, or
  // if the checkout no longer has that submodule.
  Checkout(const Git& git, const Commit& commit);

  // The submodules that stay empty, since the user has not initialised them.
  const std::vector<std::string>& empty() const { return empty_; }

  void Write(const std::filesystem::path& folder) const;

  // The files that were written there as pointers of Git LFS, without their content.
  std::vector<std::string> Pointers(const std::filesystem::path& folder) const;

 private:
  struct Part {
    Git git;
    std::string commit;  // A new clone has none.
    std::filesystem::path path;
    std::string url{};  // If it has no clone of its own.
  };

  void AddCommit(const Part& part);
  bool AddRemoved(const Part& holder, const std::string& section, const std::string& path,
                  const std::string& commit);
  void AddWorkingTree(const Git& git, const std::filesystem::path& path);

  bool working_tree_;
  std::vector<Part> parts_;
  std::vector<std::string> empty_;
};

}  // namespace algorace
