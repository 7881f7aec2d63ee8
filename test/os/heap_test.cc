#include "algorace/os/heap.h"

#include <malloc.h>

#include "algorace/os/resources.h"
#include "support.h"

namespace algorace {
namespace {

class Heap : public ::testing::Test {
 protected:
  void SetUp() override {
#ifdef ALGORACE_SANITIZED
    GTEST_SKIP() << "the sanitizers have an allocator of their own";
#endif
  }

  // Whether such a block comes straight from the system, so that its pages have to be faulted in.
  static bool IsMapped(size_t mebibytes) {
    const size_t before = mallinfo2().hblks;
    const std::string block(mebibytes << 20, 'x');
    return mallinfo2().hblks > before;
  }
};

TEST_F(Heap, ReusesSmallBlocksAndMapsLargeOnes) {
  const SteadyHeap heap;
  EXPECT_FALSE(IsMapped(16));
  const long faults = PageFaults();
  EXPECT_FALSE(IsMapped(16));
  EXPECT_LT(PageFaults() - faults, 10);
  EXPECT_TRUE(IsMapped(40));
  EXPECT_TRUE(IsMapped(40));
}

TEST_F(Heap, LetsNoLargeBlockLiveOffWhatARivalHasFreed) {
  const SteadyHeap rivals_heap;
  std::vector<std::string> pieces(25);
  for (std::string& piece : pieces) piece.resize(size_t{5} << 20);
  const std::string pin(size_t{6} << 20, 'x');
  pieces.clear();
  EXPECT_FALSE(IsMapped(40));
  const SteadyHeap heap;
  EXPECT_TRUE(IsMapped(40));
}

}  // namespace
}  // namespace algorace
