// Escapes untrusted text, such as a program's output, so that a terminal, a CI runner or a shell
// does not interpret it.
//
//   throw Error("unknown variant " + Quote(name));
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace algorace {

// How many bytes the first character of `text` has, or 0 if it is not valid UTF-8.
size_t CharacterSize(std::string_view text);

// Whether `text` has a control character, a zero-width character, or one that looks like a space.
bool HasInvisible(std::string_view text);

// Returns one line of valid UTF-8, in which control characters, invisible characters and invalid
// bytes are escaped. After about `most` bytes, it is cut off with "...".
std::string Printable(std::string_view text, size_t most = std::string::npos);

// Like Printable, but in double quotes and short by default.
std::string Quote(std::string_view text, size_t most = 40);

// The end of a program's output as one printable line.
std::string OutputTail(std::string_view output, size_t most = 300);

// Escapes the first character of anything that a CI runner would take for a command, such as
// ::error:: at the start of a line, or ##[ anywhere.
std::string EscapeCiCommands(std::string_view lines);

// Quotes `text`, if necessary, so that sh reads it as one word.
std::string ShellWord(std::string_view text);

}  // namespace algorace
