// Runs git commands on one clone, without hooks or prompts.
//
//   const Git git = Git::Around(".");
//   const std::string head = git.Ask({"rev-parse", "HEAD"});
//   const Git::Words files = git.List({"ls-files", "-z"});
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "algorace/os/process.h"

namespace algorace {

struct Commit {
  std::string Short() const { return id.substr(0, 10); }

  std::string id{};
  std::string subject{};  // The first line of its message.
  bool modified = false;  // Whether it stands for a working tree that differs from it.
};

struct Git {
  using Words = std::vector<std::string>;

  // The clone that `folder` lies in. Throws Error if there is none.
  static Git Around(const std::filesystem::path& folder);

  // These return what a command prints, without the last line end. If the command fails, Ask throws
  // Error and Try returns nullopt.
  std::string Ask(const Words& words, std::string_view input = {}) const;
  std::optional<std::string> Try(const Words& words) const;

  // Like Ask, but splits the output into lines, or at NULs if `words` has -z. It drops empty
  // pieces.
  Words List(const Words& words) const;

  std::filesystem::path store;    // The git directory, such as .git.
  std::filesystem::path tree;     // The root of the working tree.
  std::filesystem::path index{};  // If set, an index file to use instead of the store's own.
};

}  // namespace algorace
