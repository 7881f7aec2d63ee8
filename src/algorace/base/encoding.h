#pragma once

#include <optional>

#include "algorace/base/bytes.h"

namespace algorace {

// Drops a byte order mark and, after a UTF-16 one, converts to UTF-8. Broken UTF-16 becomes
// U+FFFD. Never waits for more bytes than it needs, so it is safe on a terminal.
Source AsUtf8(Source bytes);

// Where the text starts, past any mark, in a file that begins so. Nothing if it has to be
// converted.
std::optional<size_t> Utf8Start(std::string_view bytes);

}  // namespace algorace
