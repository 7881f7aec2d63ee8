// On random keys this quicksort keeps up with std::sort. On sorted or equal keys it does not.
#include <algorace/race.h>
#include <algorithm>

namespace {

void Quick(std::span<int> keys) {
  while (keys.size() > 1) {
    const auto high =
        std::partition(keys.begin() + 1, keys.end(), [&](int k) { return k < keys[0]; });
    std::swap(keys[0], high[-1]);
    Quick({keys.begin(), high - 1});
    keys = {high, keys.end()};
  }
}

}  // namespace

int main(int argc, char** argv) {
  algorace::Race race("sort", [](size_t size, algorace::Random& random) {
    std::vector<int> keys(size);
    for (int& key : keys) key = random.Between(1, 1000000);
    return keys;
  });
  race.Add("std", [](std::vector<int>& keys) { std::ranges::sort(keys); });
  race.Add("quick", [](std::vector<int>& keys) { Quick(keys); }).Complexity("O(n log n)");
  return race.Sizes({16, 4096}).Main(argc, argv);
}
