// Carry all five buckets at once. Whether a bucket finds a segment painted depends only on the
// earlier buckets' runs at that same segment, so the set of open runs is all there is to know, and
// the earliest open bucket paints.
#include <bit>

#include "algorace/problems/painting/painting.h"

namespace algorace::painting {

Kilograms SinglePass(const Street& street) {
  Kilograms used{};
  unsigned open = 0;  // Bit b is set while bucket b is in a run.
  for (const uint8_t mark : street) {
    if (mark % 2 == 0) {
      // The marks 2, 4, 6, 8 and 0 stop the buckets 0 to 4.
      open &= ~(1U << (mark + 8) % 10 / 2);
    } else if (const unsigned bucket = 1U << mark / 2; (open & (bucket - 1)) == 0) {
      open |= bucket;  // No earlier bucket paints this segment.
    }
    if (open != 0) ++used[static_cast<size_t>(std::countr_zero(open))];
  }
  return used;
}

}  // namespace algorace::painting
