// A library that is preloaded into a measured process. It allocates ALGORACE_PAD bytes before main
// starts, which shifts the later allocations on the heap. See os/placement.h.
#include <cstdlib>

namespace {

void* volatile pad;  // Volatile, so that the compiler keeps the allocation.

[[gnu::constructor]] void MoveTheHeap() {
  if (const char* bytes = std::getenv("ALGORACE_PAD"))
    pad = std::malloc(std::strtoul(bytes, nullptr, 10));
}

}  // namespace
