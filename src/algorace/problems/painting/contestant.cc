#include <istream>
#include <ostream>
#include <string>

#include "algorace/problems/painting/definition.h"

namespace algorace::painting {

void Contestant(std::istream& in, std::ostream& out) {
  Street street;
  for (std::string line; std::getline(in, line); street.clear()) {
    for (const char c : line) {
      if (c >= '0') street.push_back(static_cast<uint8_t>(c - '0'));
    }
    const Kilograms used = Simulation(street);
    for (size_t bucket = 0; bucket < kBuckets; ++bucket) {
      out << used[bucket] << (bucket + 1 < kBuckets ? ' ' : '\n');
    }
  }
}

}  // namespace algorace::painting
