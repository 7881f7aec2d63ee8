#include "algorace/os/placement.h"

#include <random>

#include "absl/strings/str_format.h"
#include "algorace/base/build.h"
#include "algorace/os/spool.h"
#include "algorace/random.h"

namespace algorace {
namespace {

constexpr size_t kPage = 4096;

uint64_t Draw(uint64_t which) {
  static const uint64_t kSeed = std::random_device()();
  return Random(Random(kSeed + which)())();
}

}  // namespace

size_t HeapPad(size_t side, size_t placement) {
  // Steps of the golden ratio leave the most even gaps. Each side has another of its kin, or the
  // two would keep one distance.
  const auto n = static_cast<double>(side + 1);
  const double step = (n + std::sqrt(n * n + 4)) / 2;
  return (Draw(side) + static_cast<size_t>(step * static_cast<double>(placement * kPage))) % kPage;
}

void Place(Command& command, size_t side, size_t placement) {
  static const std::shared_ptr<const Spool> kLibrary = Spooled(kPreload);
  const auto stack_pad = static_cast<int>(Draw((placement + 1) << 16 | side) % kPage);
  command.environment.insert(
      command.environment.end(),
      {absl::StrFormat("ALGORACE_PAD=%-*d", 4 + stack_pad, HeapPad(side, placement)),
       "ASAN_OPTIONS=verify_asan_link_order=0:" + Variable("ASAN_OPTIONS")});
  command.preloads.insert(command.preloads.begin(), kLibrary->path());
}

}  // namespace algorace
