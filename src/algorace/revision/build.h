#pragma once

#include <optional>

#include "algorace/program/command_sampler.h"
#include "algorace/suite/suite.h"

namespace algorace {

// One side of a gate, ready to run.
struct Build {
  std::optional<Suite> suite{};
  Workplace place{};  // For commands.
};

// The suite's path is relative to the folder.
inline Build BuildIn(const std::filesystem::path& folder, std::optional<Suite> suite) {
  if (suite) {
    suite->folder = folder;
    suite->path = folder / suite->path;
  }
  return {suite, {folder}};
}

}  // namespace algorace
