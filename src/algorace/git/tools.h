// Puts wrapper scripts in place of gcc and clang while the user's build runs.
//
// The wrappers align every function, give it a section of its own, compile through ccache, and
// record each link so that it can be repeated. Exporting CXXFLAGS instead would displace a
// project's defaults, such as its -O3.
//
//   const CompilerWrappers wrappers(scratch / "tools");
//   Command command = wrappers.Around("make", scratch / "tree", scratch / "links");
//   command.folder = scratch / "tree";
//   const Outcome outcome = Run(command);
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "algorace/os/process.h"

namespace algorace {

class CompilerWrappers {
 public:
  // Writes the scripts in `folder`, for the compilers on PATH and in CC and CXX.
  explicit CompilerWrappers(std::filesystem::path folder);

  // The command that runs a build script for the tree at `top`. Each link leaves a file in `links`
  // with its working directory and its words, separated by NULs. Only the command from the latest
  // call may run, because all wrappers read one settings file.
  Command Around(const std::string& script, const std::filesystem::path& top,
                 const std::filesystem::path& links, bool line_tables = false) const;

 private:
  void Wrap(const std::filesystem::path& program, const std::string& place) const;

  std::filesystem::path folder_;
  std::vector<std::string> variables_;
};

}  // namespace algorace
