// Varies where a measured process has its heap and stack, to avoid measurement bias from the memory
// layout. Address randomisation moves whole pages, so an object keeps its offset within its page.
// That offset can change the time by a fifth, and any unrelated allocation changes the offset.
//
//   Command command = {.arguments = {"./benchmark"}};
//   Place(command, side, /*placement=*/round_number);
#pragma once

#include <cstddef>

#include "algorace/os/process.h"

namespace algorace {

// How many bytes to allocate before anything else in a side's process. The same arguments give the
// same result until algorace exits, and consecutive placements spread evenly over a page.
size_t HeapPad(size_t side, size_t placement);

// Moves the command's stack and, unless it is linked statically, its heap.
void Place(Command& command, size_t side, size_t placement);

}  // namespace algorace
