// Reads sizes as people write them. These functions throw Error with the forms that are valid.
//
//   ParseSizes({"16..256", "1K"})  // {16, 64, 256, 1024}
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace algorace::cli {

// 1000, 10^12, 1e6, 2.5e6, or 64K: K, M and G are powers of 1024.
uint64_t ParseSize(const std::string& text);

// Each word is a size, or a range such as 16..1M, which is swept in even steps of at most four
// times. The result is ascending, without repeats.
std::vector<uint64_t> ParseSizes(const std::vector<std::string>& words);

// Like ParseSizes, but a range doubles from its start, and ends with the last size that is in it.
std::vector<uint64_t> ParseDoublingSizes(const std::vector<std::string>& words);

}  // namespace algorace::cli
