// Loaded into a process that is measured, to move all that it allocates. See os/placement.h.
#include <cstdlib>

namespace {

void* volatile pad;

[[gnu::constructor]] void MoveTheHeap() {
  if (const char* bytes = std::getenv("ALGORACE_PAD"))
    pad = std::malloc(std::strtoul(bytes, nullptr, 10));
}

}  // namespace
