// A library that is preloaded into a measured process. It allocates ALGORACE_PAD bytes before main
// starts, which shifts the later allocations on the heap. See os/placement.h.
//
// In a suite it also keeps address randomisation on, and writes down where the program was loaded.
// See RanAtSameAddresses in algorace/subjects/benchmark/subject.cc.
#include <fcntl.h>
#include <sys/auxv.h>
#include <sys/personality.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>

namespace {

void* volatile pad;  // Volatile, so that the compiler keeps the allocation.
bool in_suite = false;

[[gnu::constructor]] void MoveTheHeap() {
  if (const char* bytes = std::getenv("ALGORACE_PAD"))
    pad = std::malloc(std::strtoul(bytes, nullptr, 10));
}

[[gnu::constructor]] void WriteEntryAddress() {
  const char* path = std::getenv("ALGORACE_ENTRY_FILE");
  if (path == nullptr) return;
  in_suite = true;
  const int file = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
  dprintf(file, "%lu", getauxval(AT_ENTRY));
  close(file);
}

}  // namespace

// Since version 1.9.3, Google Benchmark starts itself again without address randomisation, unless
// it is told that this is off already. A sanitizer asks before any constructor has run, and so it
// gets the true answer, which it needs.
extern "C" int personality(unsigned long persona) noexcept {
  constexpr unsigned long kOnlyAsk = 0xffffffff;
  const auto before = static_cast<int>(syscall(SYS_personality, persona));
  return in_suite && persona == kOnlyAsk ? before | ADDR_NO_RANDOMIZE : before;
}
