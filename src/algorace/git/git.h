// Runs git on one clone.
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
  std::string subject{};
  bool modified = false;  // Whether it stands for a working tree that differs from it.
};

struct Git {
  using Words = std::vector<std::string>;

  // The clone that `folder` lies in. Throws Error if there is none.
  static Git Around(const std::filesystem::path& folder);

  // What a command prints, without the last line end. If it fails, Ask throws Error.
  std::string Ask(const Words& words, std::string_view input = {}) const;
  std::optional<std::string> Try(const Words& words) const;

  // The same in pieces: lines, or what lies between NULs if `words` has -z.
  Words List(const Words& words) const;

  std::filesystem::path store;  // Such as .git.
  std::filesystem::path tree;
  std::filesystem::path index{};  // To use instead of the store's own.
};

}  // namespace algorace
