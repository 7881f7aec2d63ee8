// Reads whole numbers from text in constant memory. It accepts the forms in which editors and
// spreadsheets save them, which docs/commands.md lists.
//
//   while (reader.SeekNumber()) {
//     do Use(reader.Number(kField)); while (!reader.AtLineEnd());
//   }
//
// The general path reads byte by byte, accepts every form, and reports every error. The vector path
// (clean.h) is a SIMD shortcut that only moves the cursor over plainly formatted, valid text.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "algorace/algorace.h"
#include "algorace/base/bytes.h"
#include "algorace/judge/clean.h"

namespace algorace {

// Input that is not accepted: "FILE:LINE:COLUMN: cause".
class InputError : public Error {
 public:
  using Error::Error;
};

// A place in the input. Both numbers start at 1, and columns count characters, not bytes.
struct Position {
  uint64_t line = 1;
  uint64_t column = 1;
};

// The name and valid range of a number in the input. `most` must be below 2^60.
struct Field {
  const char* name;  // Follows the word "expected" in a refusal.
  uint64_t least;
  uint64_t most;
  bool one_digit = false;
};

struct ReaderOptions {
  bool separators = false;  // Whether commas or semicolons may separate numbers.
  bool vector_path = true;
  size_t buffer_size = size_t{128} << 10;  // At least 4.
  // Set when the source starts in the middle of a UTF-8 file: the number of its first line.
  std::optional<uint64_t> resumes_at_line{};
};

// Every function that reads throws InputError on bad input.
class Reader {
 public:
  Reader(const Source& source, std::string name, const ReaderOptions& options);
  Reader(const Reader&) = delete;
  Reader& operator=(const Reader&) = delete;

  // `action` runs before each read that could block.
  void BeforeWaiting(std::function<void()> action) { before_waiting_ = std::move(action); }

  // Moves to the next token on this line, or returns true if there is none. Never reads past a
  // line end, so that a terminal gets its answer at once.
  bool AtLineEnd() {
    if (*cursor_ == ' ') ++cursor_;
    if (IsDigit(*cursor_) && !empty_cell_) return false;
    return *cursor_ == '\n' || *cursor_ == '\r' || SkipBlanks();
  }

  // Moves to the next token on any line, or returns false at the end of the input.
  bool SeekNumber() {
    if (!AtLineEnd()) return true;
    const char* next = cursor_ + (*cursor_ == '\r' ? 1 : 0);
    if (*next != '\n' || !IsDigit(next[1])) return SkipLines();
    cursor_ = next + 1;
    StartLine();
    return true;
  }

  // Like SeekNumber, but throws InputError at the end of the input, because the case is incomplete.
  void Require(const Field& field) {
    if (!SeekNumber()) RefuseCutShort(field);
  }

  // Takes the token at the cursor.
  uint64_t Number(const Field& field) {
    if (!options_.vector_path || field.one_digit) return GeneralNumber(field);
    const auto [value, size] = PeekCleanNumber(cursor_);
    if (size == 0 || value < field.least || value > field.most) return GeneralNumber(field);
    cursor_ += size;
    NoteNumber();
    return value;
  }

  // Takes the token at the cursor, and up to `most` in all if they follow it on its line.
  // The field is 0 to 9, in one digit.
  void AppendDigits(const Field& field, size_t most, std::vector<uint8_t>& digits);

  // Takes the next `count` tokens, on any lines. Memory grows only as they arrive.
  void AppendNumbers(const Field& field, size_t count, std::vector<uint32_t>& numbers);

  // Lets the fast path `solve` answer the clean cases that are in the buffer, from the cursor on.
  // Returns how many it answered.
  size_t TakeCleanCases(SolveClean solve, Writer& writer) {
    if (!options_.vector_path || line_has_number_ || separator_ != 0) return 0;
    const CleanCases taken = solve(cursor_, end_, writer);
    if (taken.cases == 0) return 0;
    line_ += taken.lines - 1;
    StartLine();
    return taken.cases;
  }

  Position position() const { return {line_, Offset() - line_start_ + 1}; }
  uint64_t Offset() const { return dropped_ + static_cast<uint64_t>(cursor_ - begin_); }
  bool saw_end_mark() const { return saw_end_mark_; }  // Whether it has read a Ctrl-Z.
  bool at_line_start() const { return !line_has_number_; }

  // Returns "FILE:LINE:COLUMN: ", the start of a refusal.
  std::string Locate(Position position) const;

  // Throws an InputError that quotes the token at the cursor and then gives `cause`.
  [[noreturn]] void RefuseToken(std::string_view cause);

 private:
  static constexpr int kEnd = -1;

  static bool IsDigit(int c) { return c >= '0' && c <= '9'; }

  int Peek(size_t ahead = 0) {
    if (cursor_ + ahead >= end_ && !Fill(ahead + 1)) return kEnd;
    return static_cast<unsigned char>(cursor_[ahead]);
  }

  // Reads until `wanted` bytes follow the cursor. Returns false if the input ends first.
  bool Fill(size_t wanted);
  // The general paths of AtLineEnd and SeekNumber, with the same results.
  bool SkipBlanks();
  bool SkipLines();

  size_t NoBreakSpaceSize();
  void TakeSeparator(char separator);
  void TakeEndOfFileMark();
  bool AtTokenEnd();
  uint64_t GeneralNumber(const Field& field);
  [[noreturn]] void RefuseCutShort(const Field& field) const;

  void StartLine() {
    ++line_;
    line_start_ = Offset();
    line_has_number_ = cell_has_number_ = false;
    separator_ = 0;
    empty_cell_.reset();
  }

  void NoteNumber() { line_has_number_ = cell_has_number_ = true; }

  Source source_;
  std::string name_;
  ReaderOptions options_;
  std::function<void()> before_waiting_;

  std::vector<char> buffer_;  // Padded on both sides for vector loads; a NUL follows end_.
  char* begin_;
  const char* cursor_;
  char* end_;
  uint64_t dropped_ = 0;  // Bytes that came before begin_.
  bool ended_ = false;
  bool saw_end_mark_ = false;

  uint64_t line_ = options_.resumes_at_line.value_or(1);
  // The offset of the line's start. It advances by the extra bytes of each multi-byte character, so
  // that columns count characters.
  uint64_t line_start_ = 0;
  Position last_line_end_;  // The end of the last line that was not blank.
  bool line_has_number_ = false;
  bool cell_has_number_ = false;
  char separator_ = 0;                  // The separator that this line uses, or 0.
  std::optional<Position> empty_cell_;  // An empty cell is an error only if a number follows it.
};

}  // namespace algorace
