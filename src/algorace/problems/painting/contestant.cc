#include <istream>
#include <ostream>
#include <sstream>

#include "algorace/problems/painting/definition.h"

namespace algorace::painting {

void Contestant(std::istream& in, std::ostream& out) {
  Street street;
  for (std::string line; std::getline(in, line); street.clear()) {
    std::istringstream marks(line);
    for (int mark = 0; marks >> mark;) street.push_back(static_cast<uint8_t>(mark));
    const Kilograms used = Simulation(street);
    for (size_t bucket = 0; bucket < kBuckets; ++bucket) {
      out << used[bucket] << (bucket + 1 < kBuckets ? ' ' : '\n');
    }
  }
}

}  // namespace algorace::painting
