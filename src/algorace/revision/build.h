#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "algorace/program/command_sampler.h"
#include "algorace/suite/suite.h"

namespace algorace {

// One side of a gate, ready to run.
struct Build {
  bool exists() const { return !place.folder.empty(); }  // BASE may have nothing to build yet.

  std::vector<Suite> suites{};
  Workplace place{};                    // For commands.
  std::vector<std::string> pointers{};  // Files for which Git LFS has not brought the content.
};

inline bool Made(const Suite& suite) { return std::filesystem::is_regular_file(suite.path); }

// The suites' names are their paths in the folder.
inline Build BuildIn(const std::filesystem::path& folder, std::vector<Suite> suites) {
  for (Suite& suite : suites) {
    suite.folder = folder;
    suite.path = folder.empty() ? folder : folder / suite.name;
  }
  return {suites, {folder}};
}

}  // namespace algorace
