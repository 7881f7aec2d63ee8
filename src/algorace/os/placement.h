// Address randomisation moves whole pages, so an object keeps its offset in its page. That offset
// can be worth a fifth of the time, and any unrelated allocation changes it. So it is varied.
#pragma once

#include <cstddef>

#include "algorace/os/process.h"

namespace algorace {

// Bytes to put before the heap of a side's process. The same arguments give the same bytes until we
// exit, and placements in a row spread evenly over a page.
size_t HeapPad(size_t side, size_t placement);

// Moves the command's stack and, unless it is linked statically, its heap.
void Place(Command& command, size_t side, size_t placement);

}  // namespace algorace
