// Tells which function and which source lines an address belongs to, and whether those are the
// user's own.
//
//   Symbols symbols(std::filesystem::current_path());
//   symbols.Load(graph);
//   for (const Frame& frame : symbols.OwnFrames(address)) Print(frame.Place());
#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "algorace/measure/call_graph.h"
#include "algorace/os/elf.h"
#include "algorace/os/line_table.h"

namespace algorace {

class Symbols {
 public:
  // Relative paths in the line tables start at `root`.
  explicit Symbols(std::filesystem::path root) : root_(std::move(root)) {}

  // Looks up the lines of these addresses, or of the costliest ones in a graph. Until then, an
  // address counts as library code.
  void Load(const std::set<CodeAddress>& addresses);
  void Load(const CallGraph& graph);

  // The user's own frames at an address: the innermost first, and then those that it was inlined
  // into. There are none in a library's code. Their files are as Shown gives them.
  const std::vector<Frame>& OwnFrames(const CodeAddress& address) const;

  // The compiled function that holds an address, its first instruction, and its short name.
  FunctionTable::Function FunctionAt(const CodeAddress& address);
  CodeAddress StartOf(const CodeAddress& address) {
    return {address.object, FunctionAt(address).start};
  }
  std::string NameAt(const CodeAddress& address);

  // These convert between a file's path and Frame::file.
  std::filesystem::path PathOf(const Frame& frame) const {
    return (root_ / frame.file).lexically_normal();
  }
  std::string Shown(const std::filesystem::path& path) const;
  // A frame's line of source, or an empty string.
  std::string TextOf(const Frame& frame);

 private:
  std::vector<Frame> OwnAmong(const CodeAddress& address, const std::vector<Frame>& all);
  // The lines of a source file. There are none if it cannot be read.
  const std::vector<std::string>& LinesOf(const std::filesystem::path& path);

  std::filesystem::path root_;
  std::map<std::string, FunctionTable> tables_;
  std::map<CodeAddress, std::vector<Frame>> own_frames_;
  std::map<std::filesystem::path, std::vector<std::string>> sources_;
};

}  // namespace algorace
