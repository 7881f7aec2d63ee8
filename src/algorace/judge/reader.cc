#include "algorace/judge/reader.h"

#include <algorithm>
#include <array>
#include <cstring>

#include "absl/strings/str_format.h"
#include "algorace/base/encoding.h"
#include "algorace/base/quote.h"

namespace algorace {
namespace {

constexpr int kCtrlZ = 0x1A;
constexpr size_t kQuoted = 48;  // Bytes of a token that are kept for a refusal.

// Describes a flaw of the token that an editor would not show, or returns null.
const char* HiddenFlaw(std::string_view token) {
  if (token.find('\0') != std::string_view::npos) {
    return "has a NUL byte, as in UTF-16 without a byte order mark (save it as UTF-8)";
  }
  return HasInvisible(token) ? "has an invisible character" : nullptr;
}

// What is wrong with a token that is not a plus sign and digits.
const char* Flaw(std::string_view token) {
  if (const char* hidden = HiddenFlaw(token)) return hidden;
  if (token.size() < 2 || token.find_first_not_of("+-0123456789.,eE") != std::string_view::npos) {
    return "is not a number";
  }
  if (token[0] == '-') return "is negative";
  if (token.find(',') != std::string_view::npos) return "has a comma";
  return "is not a whole number in plain digits";
}

std::string Expected(const Field& field) {
  return absl::StrFormat("expected %s from %d to %d", field.name, field.least, field.most);
}

}  // namespace

Reader::Reader(const Source& source, std::string name, const ReaderOptions& options)
    : source_(options.resumes_at_line ? source : AsUtf8(source)),
      name_(std::move(name)),
      options_(options),
      buffer_(kCleanPadding + options.buffer_size + kCleanPadding),
      begin_(buffer_.data() + kCleanPadding),
      cursor_(begin_),
      end_(begin_) {}

bool Reader::Fill(size_t wanted) {
  const auto unread = static_cast<size_t>(end_ - cursor_);
  dropped_ = Offset();
  std::memmove(begin_, cursor_, unread);
  cursor_ = begin_;
  end_ = begin_ + unread;
  while (end_ < begin_ + wanted && !ended_) {
    if (before_waiting_) before_waiting_();
    const size_t size = source_({end_, begin_ + options_.buffer_size});
    end_ += size;
    ended_ = size == 0;
  }
  *end_ = '\0';
  return end_ >= begin_ + wanted;
}

// The length in bytes of the no-break space at the cursor, or 0 if there is none. These are the
// UTF-8 forms of U+00A0, the narrow U+202F and the figure space U+2007.
size_t Reader::NoBreakSpaceSize() {
  if (Peek() == 0xC2) return Peek(1) == 0xA0 ? 2 : 0;
  return Peek() == 0xE2 && Peek(1) == 0x80 && (Peek(2) == 0xAF || Peek(2) == 0x87) ? 3 : 0;
}

void Reader::TakeSeparator(char separator) {
  if (line_has_number_ && separator_ != 0 && separator != separator_) {
    throw InputError(Locate(position()) +
                     absl::StrFormat(R"("%c" follows "%c" on one line, as with decimal commas; )"
                                     "expected only commas or only semicolons",
                                     separator, separator_));
  }
  if (!cell_has_number_ && !empty_cell_) empty_cell_ = position();
  cell_has_number_ = false;
  separator_ = separator;
  ++cursor_;
}

void Reader::TakeEndOfFileMark() {
  const Position mark = position();
  saw_end_mark_ = true;
  while (Peek() == kCtrlZ || Peek() == '\r' || Peek() == '\n') {
    ++cursor_;
    ++line_start_;  // The line ends at the mark.
  }
  if (Peek() == kEnd) return;
  throw InputError(Locate(mark) +
                   R"("\x1a" (Ctrl-Z) has text after it; expected the end of the input)");
}

bool Reader::SkipBlanks() {
  while (true) {
    const int c = Peek();

    if (c == '\n' || c == '\r' || c == kEnd) return true;
    if (c == ' ' || c == '\t') {
      ++cursor_;
    } else if (options_.separators && (c == ',' || c == ';')) {
      TakeSeparator(static_cast<char>(c));
    } else if (options_.separators && c == '"' && Peek(1) == '"' && !cell_has_number_ &&
               !IsDigit(Peek(2))) {
      cursor_ += 2;  // An empty cell.
    } else if (c == kCtrlZ) {
      TakeEndOfFileMark();
    } else if (const size_t size = NoBreakSpaceSize()) {
      cursor_ += size;
      line_start_ += size - 1;
    } else {
      break;
    }
  }
  if (!empty_cell_) return false;
  throw InputError(
      Locate(*empty_cell_) +
      absl::StrFormat(R"("%c" ends an empty cell; expected a number before it)", separator_));
}

bool Reader::SkipLines() {
  while (AtLineEnd()) {
    if (line_has_number_) last_line_end_ = position();
    if (Peek() == kEnd) return false;
    if (*cursor_++ == '\r') {
      // CR, CR LF and CR CR LF each end one line.
      cursor_ += Peek() == '\n' ? 1 : Peek() == '\r' && Peek(1) == '\n' ? 2 : 0;
    }
    StartLine();
  }
  return true;
}

void Reader::RefuseCutShort(const Field& field) const {
  throw InputError(Locate(last_line_end_) + "the case is cut short; " + Expected(field));
}

bool Reader::AtTokenEnd() {
  const int c = Peek();
  return c == ' ' || c == '\n' || c == '\r' || c == '\t' || c == kEnd || c == kCtrlZ ||
         (options_.separators && (c == ',' || c == ';')) || NoBreakSpaceSize() > 0;
}

uint64_t Reader::GeneralNumber(const Field& field) {
  const Position start = position();
  std::array<char, kQuoted> kept;
  size_t size = 0;
  size_t digits = 0;
  uint64_t value = 0;
  bool plain = true;
  const bool quoted = Peek() == '"';
  bool closed = !quoted;
  // Only leading zeros can make a long token right, so an endless wrong one is not read to its end.
  for (; !AtTokenEnd() && (size < kQuoted || (plain && value <= field.most)); ++cursor_, ++size) {
    if (size < kQuoted) kept[size] = *cursor_;
    plain &= !(quoted && closed);  // Nothing follows the second quote.
    if (IsDigit(*cursor_)) {
      ++digits;
      if (value <= field.most) value = value * 10 + static_cast<uint64_t>(*cursor_ - '0');
    } else if (quoted && *cursor_ == '"') {
      closed = size > 0;
    } else if (*cursor_ != '+' || size > (quoted ? 1 : 0)) {
      plain = false;
    }
  }
  const std::string_view token(kept.data(), std::min(size, kQuoted));
  const char* flaw = !plain || !closed || digits == 0 ? Flaw(token)
                     : field.one_digit && digits > 1  ? "has more than one digit"
                     : value < field.least            ? "is too small"
                     : value > field.most             ? "is too large"
                                                      : nullptr;
  if (flaw != nullptr) {
    throw InputError(
        absl::StrFormat("%s%s %s; %s", Locate(start), Quote(token), flaw, Expected(field)));
  }
  NoteNumber();
  return value;
}

void Reader::AppendDigits(const Field& field, size_t most, std::vector<uint8_t>& digits) {
  constexpr size_t kMostDigitsAtOnce = 2048;
  std::array<uint8_t, kMostDigitsAtOnce + kCleanPadding> clean;
  const size_t taken =
      options_.vector_path && cursor_[1] == ' '
          ? TakeCleanDigits(cursor_, std::min<size_t>(most, kMostDigitsAtOnce), clean.data())
          : 0;
  if (taken == 0) return digits.push_back(static_cast<uint8_t>(GeneralNumber(field)));
  digits.insert(digits.end(), clean.data(), clean.data() + taken);
  NoteNumber();
}

void Reader::AppendNumbers(const Field& field, size_t count, std::vector<uint32_t>& numbers) {
  std::array<uint32_t, kMostCleanNumbers> clean;
  while (count > 0) {
    Require(field);
    const std::span room(clean.data(), std::min(count, clean.size()));
    size_t taken =
        options_.vector_path ? TakeCleanNumbers(cursor_, field.least, field.most, room) : 0;
    if (taken == 0) clean[taken++] = static_cast<uint32_t>(GeneralNumber(field));
    numbers.insert(numbers.end(), clean.data(), clean.data() + taken);
    count -= taken;
    NoteNumber();
  }
}

std::string Reader::Locate(Position position) const {
  return absl::StrFormat("%s:%d:%d: ", name_, position.line, position.column);
}

void Reader::RefuseToken(std::string_view cause) {
  const Position start = position();
  std::string token;
  while (!AtTokenEnd() && token.size() < kQuoted) token += *cursor_++;
  const char* hidden = HiddenFlaw(token);
  throw InputError(absl::StrFormat("%s%s %s%s", Locate(start), Quote(token),
                                   hidden != nullptr ? std::string(hidden) + ", and " : "", cause));
}

}  // namespace algorace
