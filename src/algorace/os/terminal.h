// Standard output and standard error, with colour only on a terminal.
#pragma once

#include <string_view>

namespace algorace {

// Writes results. Throws Error if that fails.
void Print(std::string_view text);

// Writes one line to standard error, with control characters escaped.
void Say(std::string_view line);

bool WantsColour();

// Shows a bar that is `done` (0 to 1) full until the next output. Without a terminal, it
// writes a line now and then.
void ShowProgress(double done, std::string_view activity);

}  // namespace algorace
