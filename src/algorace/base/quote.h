// Shows text from outside without letting it act.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace algorace {

// How many bytes the first character of `text` has, or 0 if it is not valid UTF-8.
size_t CharacterSize(std::string_view text);

// Whether it has a control character, or another that takes no room or passes for a space.
bool HasInvisible(std::string_view text);

// One line of valid UTF-8: control characters, invisible characters and broken bytes are escaped.
// Past `most` bytes, it ends in "...".
std::string Printable(std::string_view text, size_t most = std::string::npos);

// Printable, short, and in double quotes.
std::string Quote(std::string_view text, size_t most = 40);

// The end of a program's output as one printable line.
std::string LastWords(std::string_view output, size_t most = 300);

// Lines that a CI runner would take for its commands, such as ::error::, with a character escaped.
std::string Inert(std::string_view lines);

// `text` as one word for sh.
std::string ShellWord(std::string_view text);

}  // namespace algorace
