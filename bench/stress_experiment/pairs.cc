// A small contest problem: how many pairs are out of order? One executable plays every part.
// Usage: pairs generate SEED SIZE | pairs brute | pairs fast
#include <cstdint>
#include <iostream>
#include <random>
#include <string>
#include <vector>

int main(int /*argc*/, char** argv) {
  std::ios::sync_with_stdio(false);
  const std::string part = argv[1];
  if (part == "generate") {
    std::mt19937_64 random(std::stoull(argv[2]));
    std::cout << argv[3] << '\n';
    for (auto left = std::stoull(argv[3]); left > 0; --left) std::cout << random() % 1000 << ' ';
    return 0;
  }
  size_t size = 0;
  std::cin >> size;
  std::vector<size_t> keys(size);
  std::vector<uint64_t> above(1001);  // A Fenwick tree.
  uint64_t pairs = 0;
  for (size_t i = 0; i < size; ++i) {
    std::cin >> keys[i];
    if (part == "brute") {
      for (size_t j = 0; j < i; ++j) pairs += keys[j] > keys[i] ? 1U : 0U;
    } else {
      for (size_t at = keys[i] + 1; at <= 1000; at += at & -at) pairs += above[at];
      for (size_t at = keys[i]; at > 0; at -= at & -at) ++above[at];
    }
  }
  std::cout << pairs << '\n';
}
