// The reader's SIMD fast path. It parses only "clean" text: plain digits, separated by single
// spaces, with LF or CR LF line ends. Each Take function consumes what is clean at `cursor`, and
// returns how much that was. At anything else it stops without an error, and leaves the rest to the
// reader's general path.
//
//   std::array<uint32_t, 3> numbers;
//   const size_t count = TakeCleanNumbers(cursor, 0, 99, numbers);  // 3, for "3 10 4\n".
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace algorace {

// The text must end in a NUL, and this many bytes before its start and past its end must be
// readable.
inline constexpr size_t kCleanPadding = 192;

// Takes up to `most` single digits, each with the one space after it. It may write kCleanPadding
// bytes more than that to `digits`.
size_t TakeCleanDigits(const char*& cursor, size_t most, uint8_t* digits);

// Takes numbers of up to 15 digits in least..most, separated by single spaces, until `numbers` is
// full, the line ends, or it has kMostCleanNumbers. The cursor stops on the space, CR or LF after
// the last one. It takes no number over kMostCleanValue, and may overwrite the rest of `numbers`.
inline constexpr uint32_t kMostCleanValue = 4'099'999'999;
inline constexpr size_t kMostCleanNumbers = 256;
size_t TakeCleanNumbers(const char*& cursor, uint64_t least, uint64_t most,
                        std::span<uint32_t> numbers);

// Takes an LF or a CR LF.
inline bool TakeCleanLineEnd(const char*& cursor) {
  const char* end = cursor + (*cursor == '\r' ? 1 : 0);
  if (*end == '\n') cursor = end + 1;
  return *end == '\n';
}

// A SolveClean is a problem's fast path from text to answers. It takes whole clean cases from the
// start of a line, each with its last line end, and writes their answers. It starts no case at or
// past `end`.
struct CleanCases {
  size_t cases = 0;
  size_t lines = 0;
};
class Writer;
using SolveClean = CleanCases (*)(const char*& cursor, const char* end, Writer& writer);

// Parses one number of up to 16 digits, with less set-up than TakeCleanNumbers. It neither checks
// the range nor moves the cursor. `size` is the number of digits, or 0 if the text is not clean.
struct CleanNumber {
  uint64_t value;
  size_t size;
};
CleanNumber PeekCleanNumber(const char* cursor);

}  // namespace algorace
