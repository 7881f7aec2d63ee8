// Reads text as UTF-8 even if it starts with a byte order mark or is in UTF-16, as files from
// Windows often do.
//
//   const std::string text = ReadAll(AsUtf8(FromString(bytes)));
#pragma once

#include <optional>

#include "algorace/base/bytes.h"

namespace algorace {

// Drops a byte order mark and, after a UTF-16 one, converts to UTF-8. Broken UTF-16 becomes
// U+FFFD. Never waits for more bytes than it needs, so it is safe on a terminal.
Source AsUtf8(Source bytes);

// Given the first bytes of a file, returns the offset at which its text starts, after any byte
// order mark. Returns nothing if the file is UTF-16, and so has to go through AsUtf8.
std::optional<size_t> Utf8Start(std::string_view bytes);

}  // namespace algorace
