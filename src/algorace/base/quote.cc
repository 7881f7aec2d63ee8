#include "algorace/base/quote.h"

#include <algorithm>
#include <bit>
#include <cstdint>

#include "absl/strings/ascii.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"

namespace algorace {
namespace {

constexpr uint32_t kFirstNonAscii = 0x80;

// Decodes one UTF-8 sequence.
uint32_t CodePoint(std::string_view character) {
  constexpr int kPayloadBits = 6;  // Each continuation byte carries this many.
  constexpr uint32_t kPayloadMask = 63;
  uint32_t code = static_cast<uint8_t>(character[0]);
  if (character.size() > 1) code &= 0x7FU >> character.size();
  for (const char byte : character.substr(1))
    code = code << kPayloadBits | (static_cast<uint8_t>(byte) & kPayloadMask);
  return code;
}

// Whether this is a control character, a zero-width character, an unusual space, a direction
// override, or a character that XML cannot hold.
bool IsInvisible(uint32_t code) {
  return code < 0x20 || (code >= 0x7F && code < 0xA0) || code == 0xAD ||
         (code >= 0x2000 && code <= 0x200F) || (code >= 0x2028 && code <= 0x202E) ||
         (code >= 0x205F && code <= 0x2069) || code == 0xFEFF || code == 0xFFFE || code == 0xFFFF;
}

std::string Shown(std::string_view character) {
  const uint32_t code = CodePoint(character);
  if (!IsInvisible(code)) return std::string(character);
  if (code == '\n') return "\\n";
  if (code == '\t') return "\\t";
  return code < kFirstNonAscii ? absl::StrFormat("\\x%02x", code)
                               : absl::StrFormat("\\u%04x", code);
}

}  // namespace

size_t CharacterSize(std::string_view text) {
  constexpr size_t kLongestSequence = 4;
  constexpr uint32_t kLastCodePoint = 0x10FFFF;
  constexpr uint32_t kFirstSurrogate = 0xD800;
  constexpr uint32_t kLastSurrogate = 0xDFFF;
  // The leading ones of the first byte give the length. The other bytes have the form 10xxxxxx.
  const auto size = static_cast<size_t>(std::countl_one(static_cast<uint8_t>(text[0])));
  if (size == 0) return 1;
  if (size == 1 || size > kLongestSequence || size > text.size()) return 0;
  if (std::ranges::any_of(text.substr(1, size - 1), [](char c) { return (c & 0xC0) != 0x80; })) {
    return 0;
  }
  const uint32_t code = CodePoint(text.substr(0, size));
  // A code point that would fit in a shorter sequence is an overlong encoding, which is invalid.
  const uint32_t least = size == 2 ? 0x80 : size == 3 ? 0x800 : 0x10000;
  return code >= least && code <= kLastCodePoint &&
                 (code < kFirstSurrogate || code > kLastSurrogate)
             ? size
             : 0;
}

bool HasInvisible(std::string_view text) {
  for (size_t size = 0; !text.empty(); text.remove_prefix(std::max<size_t>(size, 1))) {
    size = CharacterSize(text);
    if (size > 0 && IsInvisible(CodePoint(text.substr(0, size)))) return true;
  }
  return false;
}

std::string Printable(std::string_view text, size_t most) {
  std::string line;
  while (!text.empty()) {
    if (line.size() >= most) return line + "...";
    const size_t size = CharacterSize(text);
    line += size == 0 ? absl::StrFormat("\\x%02x", static_cast<uint8_t>(text[0]))
                      : Shown(text.substr(0, size));
    text.remove_prefix(std::max<size_t>(size, 1));
  }
  return line;
}

std::string Quote(std::string_view text, size_t most) { return '"' + Printable(text, most) + '"'; }

std::string OutputTail(std::string_view output, size_t most) {
  output = output.substr(0, output.find_last_not_of(" \t\r\n") + 1);
  size_t kept = std::min(most, output.size());
  while (Printable(output.substr(output.size() - kept)).size() > most) --kept;
  return (kept < output.size() ? "..." : "") + Printable(output.substr(output.size() - kept));
}

std::string EscapeCiCommands(std::string_view lines) {
  std::string inert;
  // Whether the line may hold only white space so far. The runner trims Unicode white space too, so
  // any byte outside ASCII counts as such.
  bool at_start = true;
  for (; !lines.empty(); lines.remove_prefix(1)) {
    const auto c = static_cast<uint8_t>(lines[0]);
    if ((at_start && lines.starts_with("::")) || lines.starts_with("##[")) {
      inert += absl::StrFormat("\\u%04x", c);
    } else {
      inert += lines[0];
    }
    at_start = c == '\n' || c == '\r' || (at_start && (c <= ' ' || c >= kFirstNonAscii));
  }
  return inert;
}

std::string ShellWord(std::string_view text) {
  const bool plain = !text.empty() && std::ranges::all_of(text, [](unsigned char c) {
    return absl::ascii_isalnum(c) || c == '/' || c == '.' || c == '-' || c == '_' || c == ':';
  });
  std::string word(text);
  return plain ? word : "'" + absl::StrReplaceAll(word, {{"'", "'\\''"}}) + "'";
}

}  // namespace algorace
