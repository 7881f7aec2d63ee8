#include <istream>
#include <ostream>

#include "algorace/problems/digits/definition.h"

namespace algorace::digits {

void Contestant(std::istream& in, std::ostream& out) {
  for (uint64_t rooms = 0; in >> rooms;) {
    const Counts counts = PerPosition(rooms);
    for (size_t digit = 0; digit < 10; ++digit) out << counts[digit] << (digit < 9 ? ' ' : '\n');
  }
}

}  // namespace algorace::digits
