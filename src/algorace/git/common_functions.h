// Finds the functions that a change has left at their size. A link that puts those first, in one
// order for both sides, gives each of them the same address on both. The luck of that address then
// cancels within a pair, however many other functions the change adds, removes or resizes.
//
//   CommonFunctions common;
//   common.Add("base/tool");
//   common.Add("head/tool");
//   WriteFile("order.txt", common.Shuffled(random));
#pragma once

#include <cstdint>
#include <filesystem>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "algorace/random.h"

namespace algorace {

class CommonFunctions {
 public:
  // Reads a program or a library. Its counterpart on the other side has the same file name.
  void Add(const std::filesystem::path& file);

  // The symbols in a new random order, one to a line, as for lld's --symbol-ordering-file.
  std::string Shuffled(Random& random);

 private:
  // The name of a file, a symbol in it, and the bytes of all functions with that symbol.
  std::set<std::tuple<std::string, std::string, uint64_t>> seen_;
  std::vector<std::string> common_;
};

}  // namespace algorace
