// Compares the outputs of two programs without holding them.
//
//   Digest digest;
//   command.output = [&](std::string_view bytes) { digest.Append(bytes); };
//   Run(command);
//   if (const std::optional<size_t> start = digest.DiffersFrom(expected)) ...
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace algorace {

// A hash of each block of a stream.
class Digest {
 public:
  static constexpr size_t kBlockBytes = size_t{1} << 16;

  void Append(std::string_view bytes);

  // Where the first block that differs starts, if any does.
  std::optional<size_t> DiffersFrom(const Digest& other) const;

 private:
  std::vector<size_t> hashes_;  // One for each complete block.
  std::string rest_;            // The bytes after the last complete block.
};

}  // namespace algorace
