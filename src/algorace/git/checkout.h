// Puts a commit or the working tree in a scratch folder, with its submodules.
//
// `git worktree add` would register the folder in the user's clone, and both it and `git archive`
// leave submodules empty. So each part is written straight from the clone that the user has of it.
//
//   const Checkout checkout(git, FindCommit(git, "main"));
//   checkout.Write("/scratch/tree");
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "algorace/git/git.h"

namespace algorace {

class Checkout {
 public:
  // Finds the submodules. A submodule's commit is fetched only if the user's clone of it lacks that
  // commit, or if the user's checkout no longer has that submodule.
  Checkout(const Git& git, const Commit& commit);

  // The submodules that stay empty, since the user has not initialised them.
  const std::vector<std::string>& empty() const { return empty_; }

  void Write(const std::filesystem::path& folder) const;

  // The files that Write() left in `folder` as Git LFS pointers, without their content.
  std::vector<std::string> Pointers(const std::filesystem::path& folder) const;

 private:
  // The main repository, or one submodule.
  struct Part {
    Git git;
    std::string commit;          // Empty for a repository that has no commit yet.
    std::filesystem::path path;  // Relative to the root of the checkout.
    std::string url{};           // Set only for a submodule that has no clone of its own.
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
