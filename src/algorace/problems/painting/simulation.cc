// Follows the statement word for word, with one walk per bucket and a painted flag per segment.
#include "algorace/problems/painting/painting.h"

namespace algorace::painting {

Kilograms Simulation(const Street& street) {
  Kilograms used{};
  std::vector<uint8_t> painted(street.size());
  for (size_t bucket = 0; bucket < kBuckets; ++bucket) {
    bool running = false;
    for (size_t segment = 0; segment < street.size(); ++segment) {
      if (street[segment] == StopMark(bucket)) running = false;
      if (painted[segment] != 0) continue;
      if (street[segment] == StartMark(bucket)) running = true;
      if (running) {
        painted[segment] = 1;
        ++used[bucket];
      }
    }
  }
  return used;
}

}  // namespace algorace::painting
