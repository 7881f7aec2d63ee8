#include "algorace/problems/painting/definition.h"

namespace algorace::painting {
namespace {

Street Uniform(uint64_t size, Random& random) {
  Street street(size);
  for (uint8_t& mark : street) mark = random.Between<uint8_t>(0, 9);
  return street;
}

Street NoRun(uint64_t size, Random& random) {
  Street street(size);
  for (uint8_t& mark : street) mark = StopMark(random.Between(0, kBuckets - 1));
  return street;
}

Street EndlessRun(uint64_t size, Random& /*random*/) {
  Street street(size, StartMark(0));
  return street;
}

// All five runs open, and no later mark starts or stops one. So no stripe of the street can tell
// from its own marks which runs are open.
Street CarriedRuns(uint64_t size, Random& random) {
  Street street(size);
  for (size_t i = 0; i < size; ++i)
    street[i] = StartMark(i < kBuckets ? kBuckets - 1 - i : random.Between(1, kBuckets - 1));
  return street;
}

Street Nested(uint64_t size, Random& random) {
  constexpr size_t kMostRepeats = 20;
  Street street;
  while (street.size() < size) {
    for (const int mark : {9, 7, 5, 3, 1, 2, 4, 6, 8, 0}) {
      street.insert(street.end(), random.Between<size_t>(1, kMostRepeats),
                    static_cast<uint8_t>(mark));
    }
  }
  street.resize(size);
  return street;
}

}  // namespace

Race<Street> WithWorkloads(Limits limits) {
  return Race("painting", Uniform, "uniform digits")
      .Workload("no-run", NoRun, "even digits only, so nothing is painted")
      .Workload("endless-run", EndlessRun, "all ones: a single run, and no branch to mispredict")
      .Workload("nested", Nested, "all five runs open inside each other, then close")
      .Workload("carried-runs", CarriedRuns,
                "all five runs open at the start, and are carried to the end")
      .Sizes({1, 10, 100, 1000, 1048576})
      .SizeLimits(kSegments[limits].least, kSegments[limits].most);
}

}  // namespace algorace::painting
