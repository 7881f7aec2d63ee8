// Follows the statement word for word, and counts the digits of every room number.
#include "algorace/problems/digits/digits.h"

namespace algorace::digits {

Counts Enumeration(const uint64_t& rooms) {
  Counts counts{};
  for (uint64_t room = rooms; room > 0; --room) {
    for (uint64_t rest = room; rest > 0; rest /= 10) ++counts[rest % 10];
  }
  return counts;
}

}  // namespace algorace::digits
