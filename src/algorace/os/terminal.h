// Writes reports to standard output, and messages and a progress bar to standard error.
//
//   ShowProgress(0.5, "timing");
//   Say("skipped one variant");  // Clears the bar first.
//   Print(report);
#pragma once

#include <string_view>

namespace algorace {

// These write to standard output, and throw Error if that fails. Print is for reports, and escapes
// what a CI runner would take for a command. PrintData writes the bytes unchanged.
void Print(std::string_view text);
void PrintData(std::string_view bytes);

// Writes one line to standard error, with control characters escaped.
void Say(std::string_view line);

// Whether standard output is a terminal that can show colour, and NO_COLOR is unset or empty.
bool WantsColour();

// ShowProgress and Announce do nothing until this has been called, so that the library is
// silent in a test. Several threads may call them.
void EnableProgress();

// Starts a stage of the work. How many will follow is not known, so each fills a share of what is
// left of the bar.
inline constexpr double kUsualProgressShare = 0.5;
void BeginStage(double share = kUsualProgressShare);

// Shows a bar until the next output, with the current stage `done` (0 to 1). The bar never runs
// backwards. Without a terminal, it writes a line now and then.
void ShowProgress(double done, std::string_view activity);

// Like Say, for a line that tells how long the work will take.
void Announce(std::string_view line);

}  // namespace algorace
