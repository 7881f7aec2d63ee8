#include "algorace/os/placement.h"

#include <link.h>

#include <cstring>
#include <random>

#include "absl/strings/str_format.h"
#include "algorace/base/build.h"
#include "algorace/random.h"

namespace algorace {
namespace {

constexpr size_t kPage = 4096;

// A random number that is fixed for each `which` during one run of algorace.
uint64_t Draw(uint64_t which) {
  static const uint64_t kSeed = std::random_device()();
  return Random(Random(kSeed + which)())();
}

// A copy of src/preload.cc's library that takes up more address space, and no more memory. It is
// loaded first, so that moves every other library, and all that the process maps later.
std::shared_ptr<const Spool> WidenedPreload(size_t extra_bytes) {
  std::string library(kPreload);
  ElfW(Ehdr) file;
  std::memcpy(&file, library.data(), sizeof file);
  std::vector<ElfW(Phdr)> segments(file.e_phnum);
  const size_t table_bytes = segments.size() * sizeof segments[0];
  std::memcpy(segments.data(), &library[file.e_phoff], table_bytes);
  // The last segment holds the variables, and is filled up with zeros to its size in memory.
  std::ranges::find(segments.rbegin(), segments.rend(), PT_LOAD, &ElfW(Phdr)::p_type)->p_memsz +=
      extra_bytes;
  std::memcpy(&library[file.e_phoff], segments.data(), table_bytes);
  return Spooled(library);
}

}  // namespace

size_t HeapPad(size_t side, size_t placement) {
  // This is an additive recurrence (a Weyl sequence) from a random start, for which steps of the
  // golden ratio leave the most even gaps. Side n - 1 steps by the nth metallic mean, of which the
  // golden ratio is the first. With equal steps, two sides would always keep the same distance.
  const auto n = static_cast<double>(side + 1);
  const double step = (n + std::sqrt(n * n + 4)) / 2;
  return (Draw(side) + static_cast<size_t>(step * static_cast<double>(placement * kPage))) % kPage;
}

std::shared_ptr<const Spool> Place(Command& command, size_t side, size_t placement) {
  static const std::shared_ptr<const Spool> kLibrary = Spooled(kPreload);
  constexpr int kSideBits = 16;
  constexpr size_t kAllSides = (1 << kSideBits) - 1;  // Stands for a side in a draw that all share.
  // Linux may align a large library to 2 MiB, so this still leaves 64 positions.
  constexpr size_t kMostWidening = size_t{128} << 20;
  constexpr int kHeapPadDigits = 4;  // Enough for any offset within a page.
  const auto draw = [&](size_t whose) { return Draw((placement + 1) << kSideBits | whose); };
  const auto stack_pad = static_cast<int>(draw(side) % kPage);
  // The variable's value tells src/preload.cc how far to move the heap. Its trailing spaces move
  // the stack, which starts below the environment. AddressSanitizer has to be told to accept a
  // library that is loaded before its own.
  command.environment.insert(
      command.environment.end(),
      {absl::StrFormat("ALGORACE_PAD=%-*d", kHeapPadDigits + stack_pad, HeapPad(side, placement)),
       "ASAN_OPTIONS=verify_asan_link_order=0:" + Variable("ASAN_OPTIONS")});
  std::shared_ptr<const Spool> library =
      command.fixed_addresses ? WidenedPreload(draw(kAllSides) % kMostWidening) : kLibrary;
  command.preloads.insert(command.preloads.begin(), library->path());
  return library;
}

}  // namespace algorace
