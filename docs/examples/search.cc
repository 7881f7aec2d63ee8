// For each query, find the first key that is not less than it. One variant first lays the keys out
// as a tree. That is timed apart, since a program would do it once.
#include <algorace/race.h>

#include <bit>
#include <climits>

namespace {

using Numbers = std::vector<int>;

struct Search {
  Numbers keys;  // Sorted, and ending in INT_MAX, so that every query has an answer.
  Numbers queries;
};

Search RandomSearch(size_t size, algorace::Random& random) {
  const int spread = static_cast<int>(std::min<size_t>(2 * size, INT_MAX / 2));
  Search search = {Numbers(size), Numbers(std::min<size_t>(size, 65536))};
  int key = -spread;  // Small steps, so that there are equal keys and exact hits.
  for (int& each : search.keys) each = key += random.Between(0, 8);
  search.keys.back() = INT_MAX;
  for (int& query : search.queries) query = random.Between(-spread, spread);
  return search;
}

Numbers FindAll(const Numbers& queries, const auto& find) {
  Numbers found(queries.size());
  std::ranges::transform(queries, found.begin(), find);
  return found;
}

Numbers Standard(const Search& search) {
  return FindAll(search.queries,
                 [&](int query) { return *std::ranges::lower_bound(search.keys, query); });
}

// The range halves whatever the comparison says, so there is no branch to mispredict.
Numbers Branchless(const Search& search) {
  return FindAll(search.queries, [&](int query) {
    const int* first = search.keys.data();
    for (size_t length = search.keys.size(); length > 1; length -= length / 2) {
      first += static_cast<size_t>(first[length / 2 - 1] < query) * (length / 2);
    }
    return *first;
  });
}

// Eytzinger's layout: node k has the children 2k and 2k + 1, so the top of the tree is together
// in the cache. Walking the tree in order visits the keys in order.
Numbers LayOut(const Search& search) {
  Numbers tree(search.keys.size() + 1);
  auto next = search.keys.begin();
  const auto fill = [&](const auto& self, size_t node) -> void {
    if (node >= tree.size()) return;
    self(self, 2 * node);
    tree[node] = *next++;
    self(self, 2 * node + 1);
  };
  fill(fill, 1);
  return tree;
}

// A node's bits are the turns that lead to it. The answer is where the last left turn was taken.
Numbers Descend(const Numbers& tree, const Search& search) {
  return FindAll(search.queries, [&](int query) {
    size_t node = 1;
    while (node < tree.size()) node = 2 * node + static_cast<size_t>(tree[node] < query);
    return tree[node >> (std::countr_one(node) + 1)];
  });
}

}  // namespace

int main(int argc, char** argv) {
  algorace::Race race("search", RandomSearch);
  race.Per("query",
           [](const Search& search) { return static_cast<double>(search.queries.size()); });
  race.Add("std", Standard);
  race.Add("branchless", Branchless);
  race.Add("eytzinger", LayOut, Descend);
  return race.Main(argc, argv);
}
