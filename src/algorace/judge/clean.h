// The reader's vector path. Each function takes what is plainly right at `cursor`, moves the
// cursor past it, and returns how many numbers that was. At anything else it just stops.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace algorace {

// The text ends in a NUL, and this many bytes before its start and past its end can be read.
inline constexpr size_t kCleanPadding = 192;

// Takes up to `most` single digits, each with the one space after it. It may write kCleanPadding
// bytes more than that to `digits`.
size_t TakeCleanDigits(const char*& cursor, size_t most, uint8_t* digits);

// Takes numbers of up to 15 digits in least..most, parted by single spaces, until `numbers` is
// full, the line ends, or it has kMostCleanNumbers. The cursor stops on the space, CR or LF after
// the last one.
inline constexpr size_t kMostCleanNumbers = 256;
size_t TakeCleanNumbers(const char*& cursor, uint64_t least, uint64_t most,
                        std::span<uint32_t> numbers);

// Takes an LF or a CR LF.
inline bool TakeCleanLineEnd(const char*& cursor) {
  const char* end = cursor + (*cursor == '\r' ? 1 : 0);
  if (*end == '\n') cursor = end + 1;
  return *end == '\n';
}

// Takes whole cases from the start of a line, each with its last line end, and writes their
// answers. It starts none at or past `end`. Without a NUL to stop it, it may read kCleanReach bytes
// past that.
inline constexpr size_t kCleanReach = 8192;
struct CleanCases {
  size_t cases = 0;
  size_t lines = 0;
};
class Writer;
using SolveClean = CleanCases (*)(const char*& cursor, const char* end, Writer& writer);

// The same for one number of up to 16 digits, with less set-up. It leaves the range to the caller,
// and the cursor alone: `size` is how many digits there are, or 0 if this is not plainly a number.
struct CleanNumber {
  uint64_t value;
  size_t size;
};
CleanNumber PeekCleanNumber(const char* cursor);

}  // namespace algorace
