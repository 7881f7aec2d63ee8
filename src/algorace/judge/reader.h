// Reads whole numbers from text as people save it (docs/commands.md), in constant memory.
//
//   while (reader.SeekNumber()) {
//     do Use(reader.Number(kField)); while (!reader.AtLineEnd());
//   }
//
// There is one general path, byte by byte, that knows every form and makes every refusal. The
// vector path (clean.h) only moves the cursor over text that is plainly right.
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
class Refusal : public Error {
 public:
  using Error::Error;
};

// In characters, from 1.
struct Position {
  uint64_t line = 1;
  uint64_t column = 1;
};

// What a number has to be. `most` is below 2^60.
struct Field {
  const char* name;  // Follows "expected".
  uint64_t least;
  uint64_t most;
  bool one_digit = false;
};

struct ReaderOptions {
  bool separators = false;  // Whether commas or semicolons may part numbers.
  bool vector_path = true;
  size_t buffer_size = size_t{128} << 10;     // At least 4.
  std::optional<uint64_t> resumes_at_line{};  // For UTF-8 from the middle of a file.
};

// Every function that reads throws Refusal on bad input.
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

  // As SeekNumber, but the end of the input cuts a case short.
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

  // Has `solve` answer the cases from the cursor on that are plainly right and already read.
  // Returns how many those were.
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
  bool saw_end_mark() const { return saw_end_mark_; }  // A Ctrl-Z.
  bool at_line_start() const { return !line_has_number_; }

  // "FILE:LINE:COLUMN: "
  std::string Locate(Position position) const;

  // Refuses the token at the cursor. `cause` follows its quotation.
  [[noreturn]] void RefuseToken(std::string_view cause);

 private:
  static constexpr int kEnd = -1;

  static bool IsDigit(int c) { return c >= '0' && c <= '9'; }

  int Peek(size_t ahead = 0) {
    if (cursor_ + ahead >= end_ && !Fill(ahead + 1)) return kEnd;
    return static_cast<unsigned char>(cursor_[ahead]);
  }

  bool Fill(size_t wanted);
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
  uint64_t line_start_ = 0;  // Its offset, moved on by the extra bytes of wide characters.
  Position last_line_end_;   // Of the last line that was not blank.
  bool line_has_number_ = false;
  bool cell_has_number_ = false;
  char separator_ = 0;                  // The one that this line uses.
  std::optional<Position> empty_cell_;  // A fault only if a number follows it.
};

}  // namespace algorace
