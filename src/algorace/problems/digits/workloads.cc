// The input generators. For this problem, the size is the largest N to generate.
#include <algorithm>

#include "algorace/problems/digits/definition.h"

namespace algorace::digits {
namespace {

uint64_t Uniform(uint64_t size, Random& random) {
  return random.Between(std::min<uint64_t>(size, 1), size);
}

uint64_t MixedLengths(uint64_t size, Random& random) {
  uint64_t least = 1;
  for (uint64_t zeros = random.Between(0, std::to_string(size).size() - 1); zeros > 0; --zeros) {
    least *= 10;
  }
  return random.Between(std::min(least, size), std::min(least * 10 - 1, size));
}

uint64_t AllNines(uint64_t size, Random& /*random*/) {
  uint64_t nines = 9;
  while (nines * 10 + 9 <= size) nines = nines * 10 + 9;
  return std::min(nines, size);
}

}  // namespace

Race<uint64_t> WithWorkloads(Limits limits) {
  return Race("digits", Uniform, "N uniform up to the size")
      .Workload("mixed-lengths", MixedLengths, "every length of N equally often")
      .Workload("all-nines", AllNines, "the same 99..9 every time, so no branch is mispredicted")
      .Sizes({1, 1000, 1'000'000, kRooms.judge.most, kMostRooms})
      .SizeLimits(kRooms[limits].least, kRooms[limits].most);
}

}  // namespace algorace::digits
