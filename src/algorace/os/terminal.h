// Standard output and standard error, with colour only on a terminal.
#pragma once

#include <string_view>

namespace algorace {

// These write to standard output: a report, which is made inert, or data as it is. They throw Error
// if that fails.
void Print(std::string_view text);
void PrintData(std::string_view bytes);

// Writes one line to standard error, with control characters escaped.
void Say(std::string_view line);

bool WantsColour();

// Shows a bar that is `done` (0 to 1) full until the next output. Without a terminal, it
// writes a line now and then.
void ShowProgress(double done, std::string_view activity);

}  // namespace algorace
