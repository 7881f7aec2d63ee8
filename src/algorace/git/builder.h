// Builds commits with the user's command, each in a clean scratch folder.
//
//   Builder builder(git, {.command = "make"});
//   const Build& build = builder.Get(commit, "BASE");
//
// No build outlives its builder, since nobody can know all that a build depends on. ccache, which
// sees what the compiler reads, makes the second one quick.
#pragma once

#include <map>
#include <string>

#include "algorace/git/build.h"
#include "algorace/git/tools.h"

namespace algorace {

// How to build a commit, and which suites that should produce.
struct Recipe {
  std::string command{};  // A script for bash -e.
  std::vector<Suite> suites{};
  // A folder relative to the tree's root. The command runs there, and suites' paths start there.
  std::string directory{};
  double timeout = 4 * 3600;  // Seconds per build.
  bool traced = false;        // Whether to record, with strace, which files the build uses.
  bool line_tables = false;   // Whether to add the debugging information that a profile needs.
};

class Builder {
 public:
  Builder(Git git, Recipe recipe);

  // Builds a commit unless it has done so before. `side` is what messages call the commit. A build
  // that fails has its failure in its record.
  const Build& Get(const Commit& commit, const std::string& side);

 private:
  // Runs the build and fills in its record. `hint` is appended to the message of a failure.
  void RunCommand(const std::string& name, const std::string& hint, Build& build) const;

  Git git_;
  Recipe recipe_;
  TemporaryFolder scratch_;
  CompilerWrappers wrappers_;
  // The key is a commit's id and its `modified` flag.
  std::map<std::pair<std::string, bool>, Build> builds_;
};

}  // namespace algorace
