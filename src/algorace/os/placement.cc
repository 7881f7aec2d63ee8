#include "algorace/os/placement.h"

#include <random>

#include "absl/strings/str_format.h"
#include "algorace/base/build.h"
#include "algorace/os/spool.h"
#include "algorace/random.h"

namespace algorace {
namespace {

constexpr size_t kPage = 4096;

// A random number that is fixed for each `which` during one run of algorace.
uint64_t Draw(uint64_t which) {
  static const uint64_t kSeed = std::random_device()();
  return Random(Random(kSeed + which)())();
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

void Place(Command& command, size_t side, size_t placement) {
  static const std::shared_ptr<const Spool> kLibrary = Spooled(kPreload);
  constexpr int kSideBits = 16;
  constexpr int kHeapPadDigits = 4;  // Enough for any offset within a page.
  const auto stack_pad = static_cast<int>(Draw((placement + 1) << kSideBits | side) % kPage);
  // The variable's value tells src/preload.cc how far to move the heap. Its trailing spaces move
  // the stack, which starts below the environment. AddressSanitizer has to be told to accept a
  // library that is loaded before its own.
  command.environment.insert(
      command.environment.end(),
      {absl::StrFormat("ALGORACE_PAD=%-*d", kHeapPadDigits + stack_pad, HeapPad(side, placement)),
       "ASAN_OPTIONS=verify_asan_link_order=0:" + Variable("ASAN_OPTIONS")});
  command.preloads.insert(command.preloads.begin(), kLibrary->path());
}

}  // namespace algorace
