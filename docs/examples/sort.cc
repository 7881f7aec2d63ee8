// Sorting in place. Each call gets a fresh copy of the keys, and the answer is what it leaves.
// Insertion sort is good on a few keys and then drops out; radix sort needs many to pay off.
#include <algorace/race.h>

#include <array>
#include <numeric>

namespace {

using Keys = std::vector<int>;

Keys RandomKeys(size_t size, algorace::Random& random) {
  Keys keys(size);
  for (int& key : keys) key = static_cast<int>(random());
  return keys;
}

Keys NearlySorted(size_t size, algorace::Random& random) {
  Keys keys(size);
  int floor = 0;
  for (int& key : keys) key = ++floor + random.Between(0, 8);
  return keys;
}

void InsertionSort(Keys& keys) {
  for (size_t next = 1; next < keys.size(); ++next) {
    const int key = keys[next];
    size_t hole = next;
    for (; hole > 0 && keys[hole - 1] > key; --hole) keys[hole] = keys[hole - 1];
    keys[hole] = key;
  }
}

// A stable counting sort on each byte, lowest first. With the sign bit flipped, negative keys come
// first; take that out, and the race shows you two keys that prove it wrong.
void RadixSort(Keys& keys) {
  Keys sorted(keys.size());
  for (int shift = 0; shift < 32; shift += 8) {
    const auto byte = [=](int key) {
      return (static_cast<uint32_t>(key) ^ 1U << 31) >> shift & 255;
    };
    std::array<size_t, 256> place{};
    for (const int key : keys) ++place[byte(key)];
    std::exclusive_scan(place.begin(), place.end(), place.begin(), size_t{0});
    for (const int key : keys) sorted[place[byte(key)]++] = key;
    keys.swap(sorted);
  }
}

}  // namespace

int main(int argc, char** argv) {
  algorace::Race race("sort", RandomKeys);
  race.Workload("nearly-sorted", NearlySorted);
  race.Add("std", [](Keys& keys) { std::ranges::sort(keys); }).Complexity("Θ(n log n)");
  race.Add("insertion", InsertionSort).Complexity("Θ(n²)");
  race.Add("radix", RadixSort).Complexity("Θ(n)");
  return race.Main(argc, argv);
}
