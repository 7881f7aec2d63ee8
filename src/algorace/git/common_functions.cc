#include "algorace/git/common_functions.h"

#include <algorithm>
#include <map>

#include "absl/strings/str_join.h"
#include "algorace/os/elf.h"

namespace algorace {

void CommonFunctions::Add(const std::filesystem::path& file) {
  const FunctionTable table(file);
  std::map<std::string, uint64_t> sizes;
  for (const auto& [start, symbol] : table.starts()) {
    if (!symbol.empty()) sizes[symbol] += table.At(start).end - start;
  }
  for (const auto& [symbol, size] : sizes) {
    if (!seen_.emplace(file.filename(), symbol, size).second) common_.push_back(symbol);
  }
}

std::string CommonFunctions::Shuffled(Random& random) {
  std::ranges::shuffle(common_, random);
  return absl::StrJoin(common_, "\n");
}

}  // namespace algorace
