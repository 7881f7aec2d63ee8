// One function added twice, in each of the three forms that a variant can have. Every race should
// be a tie. TWINS is 0 for a plain variant, 1 for one in place and 2 for a prepared one.
#include <algorace/race.h>

#include <numeric>
#include <set>

#ifndef TWINS
#define TWINS 0
#endif

int main(int argc, char** argv) {
  using Keys = std::vector<uint32_t>;
  algorace::Race race("twins", [](size_t size, algorace::Random& random) {
    Keys keys(size);
    for (uint32_t& key : keys) key = static_cast<uint32_t>(random());
    return keys;
  });
  for (const char* name : {"one", "other"}) {
    if (TWINS == 0) {
      race.Add(name, [](const Keys& keys) { return std::reduce(keys.begin(), keys.end()); });
    } else if (TWINS == 1) {
      race.Add(name, [](Keys& keys) { std::ranges::sort(keys); });
    } else {
      race.Add(
          name, [](const Keys& keys) { return std::set(keys.begin(), keys.end()); },
          [](const std::set<uint32_t>& set, const Keys& keys) {
            return std::ranges::count_if(keys, [&](uint32_t key) { return set.contains(key + 1); });
          });
    }
  }
  return race.Sizes({16, 256, 4096}).Main(argc, argv);
}
