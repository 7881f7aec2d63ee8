// Looks up the source lines of addresses in an executable or a library, with the calls that were
// inlined there. It reads the DWARF debugging information through libdw.
//
//   for (const Frame& frame : FramesAt(path, {0x1220})[0x1220]) Print(frame.Place());
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

namespace algorace {

// A place in the source. Without line tables, only the function is known.
struct Frame {
  std::string Place() const { return line == 0 ? function : file + ":" + std::to_string(line); }

  std::string function;
  std::string file{};
  uint64_t line = 0;
};

// The frames at each address that has any: the innermost first, and then those that it was inlined
// into. A function's name may be mangled. That of the outermost is left empty, since the symbol
// table has it in full.
std::map<uint64_t, std::vector<Frame>> FramesAt(const std::string& path,
                                                const std::set<uint64_t>& addresses);

}  // namespace algorace
