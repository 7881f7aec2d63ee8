// Thirty algorithms whose orders on random keys are known. Each name ends in its order. Given a
// --benchmark_* flag, this has Google Benchmark fit their times, and otherwise it is a race.
#include <algorace/race.h>
#include <benchmark/benchmark.h>

#include <algorithm>
#include <bit>
#include <chrono>
#include <deque>
#include <list>
#include <map>
#include <numeric>
#include <queue>
#include <set>
#include <unordered_set>

namespace {

using Keys = std::vector<uint32_t>;
using Span = std::span<const uint32_t>;

Keys RandomKeys(size_t size, algorace::Random& random) {
  Keys keys(size);
  for (uint32_t& key : keys) key = static_cast<uint32_t>(random());
  return keys;
}

uint64_t Middle(const Keys& keys) { return keys[keys.size() / 2]; }

uint64_t Power(const Keys& keys) {
  uint64_t result = 1;
  uint64_t base = keys[0];
  for (size_t rest = keys.size(); rest > 0; rest /= 2, base = base * base % 1000003) {
    if (rest % 2 == 1) result = result * base % 1000003;
  }
  return result;
}

uint64_t Descend(const Keys& keys) {
  size_t node = 1;
  while (node < keys.size()) node = 2 * node + keys[node] % 2;
  return node;
}

uint64_t Divisors(const Keys& keys) {
  uint64_t count = 0;
  for (size_t d = 1; d * d <= keys.size(); ++d) count += (keys[0] % d == 0);
  return count;
}

uint64_t Sum(const Keys& keys) { return std::accumulate(keys.begin(), keys.end(), uint64_t{0}); }

uint64_t Append(const Keys& keys) {
  Keys odd;
  std::ranges::copy_if(keys, std::back_inserter(odd), [](uint32_t key) { return key % 2 == 1; });
  return odd.size();
}

uint64_t Hash(const Keys& keys) {
  return std::unordered_set<uint32_t>(keys.begin(), keys.end()).size();
}

uint64_t Heapify(const Keys& keys) {
  return std::priority_queue<uint32_t>(keys.begin(), keys.end()).top();
}

uint64_t Select(const Keys& keys) {
  Keys copy = keys;
  std::ranges::nth_element(copy, copy.begin() + std::ssize(copy) / 2);
  return Middle(copy);
}

uint64_t WindowMaximum(const Keys& keys) {
  std::deque<size_t> window;
  uint64_t total = 0;
  for (size_t i = 0; i < keys.size(); ++i) {
    while (!window.empty() && keys[window.back()] < keys[i]) window.pop_back();
    window.push_back(i);
    if (window.front() + 16 < i) window.pop_front();
    total += keys[window.front()];
  }
  return total;
}

uint64_t Components(const Keys& keys) {
  std::vector<size_t> parent(keys.size());
  std::iota(parent.begin(), parent.end(), 0);
  const auto find = [&](size_t node) {
    while (parent[node] != node) node = parent[node] = parent[parent[node]];
    return node;
  };
  for (size_t i = 0; i < keys.size(); i += 4) parent[find(i)] = find(keys[i] % keys.size());
  return find(0);
}

uint64_t Sort(const Keys& keys) {
  Keys copy = keys;
  std::ranges::sort(copy);
  return Middle(copy);
}

uint64_t StableSort(const Keys& keys) {
  Keys copy = keys;
  std::ranges::stable_sort(copy);
  return Middle(copy);
}

uint64_t ListSort(const Keys& keys) {
  std::list<uint32_t> list(keys.begin(), keys.end());
  list.sort();
  return list.front();
}

uint64_t Tally(const Keys& keys) {
  std::map<uint32_t, int> counts;
  for (const uint32_t key : keys) ++counts[key];
  return counts.size();
}

uint64_t Fenwick(const Keys& keys) {
  Keys tree(keys.size() + 1);
  for (const uint32_t key : keys) {
    for (size_t at = key % keys.size() + 1; at < tree.size(); at += at & -at) ++tree[at];
  }
  return Middle(tree);
}

uint64_t Hadamard(const Keys& keys) {
  Keys values = keys;
  values.resize(std::bit_ceil(keys.size()));
  for (size_t half = 1; half < values.size(); half *= 2) {
    for (size_t i = 0; i < values.size(); ++i) {
      if ((i & half) == 0)
        values[i] += std::exchange(values[i + half], values[i] - values[i + half]);
    }
  }
  return Middle(values);
}

uint64_t Rising(const Keys& keys) {
  Keys tails;
  for (const uint32_t key : keys) {
    const auto place = std::ranges::lower_bound(tails, key);
    place == tails.end() ? tails.push_back(key) : void(*place = key);
  }
  return tails.size();
}

uint64_t Bitonic(const Keys& keys) {
  Keys values = keys;
  values.resize(std::bit_ceil(keys.size()));
  for (size_t run = 2; run <= values.size(); run *= 2) {
    for (size_t gap = run / 2; gap > 0; gap /= 2) {
      for (size_t i = 0; i < values.size(); ++i) {
        if ((i & gap) == 0 && (values[i] > values[i + gap]) == ((i & run) == 0))
          std::swap(values[i], values[i + gap]);
      }
    }
  }
  return Middle(values);
}

uint64_t SortEachLevel(const Keys& keys) {
  uint64_t total = 0;
  for (size_t run = 2; run <= keys.size(); run *= 2) {
    Keys copy = keys;
    for (size_t at = 0; at + run <= keys.size(); at += run)
      std::ranges::make_heap(std::span(copy).subspan(at, run)),
          std::ranges::sort_heap(std::span(copy).subspan(at, run));
    total += Middle(copy);
  }
  return total;
}

uint64_t Blocks(const Keys& keys) {
  size_t block = 1;
  while (block * block < keys.size()) ++block;
  uint64_t total = 0;
  for (const uint32_t key : keys) {
    for (size_t i = key % block; i < keys.size(); i += block) total = 3 * total + keys[i];
  }
  return total;
}

Keys Karatsuba(Span one, Span other) {
  const size_t half = one.size() / 2;
  if (half == 0) return {one[0] * other[0], 0};
  Keys sums(2 * half);
  for (size_t i = 0; i < half; ++i) {
    sums[i] = one[i] + one[half + i];
    sums[half + i] = other[i] + other[half + i];
  }
  Keys product = Karatsuba(one.first(half), other.first(half));
  const Keys high = Karatsuba(one.last(half), other.last(half));
  Keys mixed = Karatsuba(Span(sums).first(half), Span(sums).last(half));
  for (size_t i = 0; i < 2 * half; ++i) mixed[i] -= product[i] + high[i];
  product.insert(product.end(), high.begin(), high.end());
  for (size_t i = 0; i < 2 * half; ++i) product[half + i] += mixed[i];
  return product;
}

uint64_t Square(const Keys& keys) {
  Keys padded = keys;
  padded.resize(std::bit_ceil(keys.size()));
  return Middle(Karatsuba(padded, padded));
}

uint64_t Inversions(const Keys& keys) {
  uint64_t count = 0;
  for (size_t i = 0; i < keys.size(); ++i) {
    for (size_t j = 0; j < i; ++j) count += keys[j] > keys[i];
  }
  return count;
}

uint64_t SortedInsert(const Keys& keys) {
  Keys sorted;
  for (const uint32_t key : keys) sorted.insert(std::ranges::lower_bound(sorted, key), key);
  return Middle(sorted);
}

uint64_t Concatenate(const Keys& keys) {
  std::string text;
  for (const uint32_t key : keys) text.insert(0, std::to_string(key));
  return text.size();
}

uint64_t EditDistance(const Keys& keys) {
  Keys row(keys.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const uint32_t key : keys) {
    uint32_t diagonal = row[0]++;
    for (size_t j = 1; j < row.size(); ++j) {
      const uint32_t changed = diagonal + (key % 4 != keys[j - 1] / 4 % 4);
      diagonal = std::exchange(row[j], std::min({changed, row[j] + 1, row[j - 1] + 1}));
    }
  }
  return row.back();
}

uint64_t PairSums(const Keys& keys) {
  Keys sums;
  for (const uint32_t one : keys) {
    for (const uint32_t other : keys) sums.push_back(3 * one + other);
  }
  return Sort(sums);
}

uint64_t Floyd(const Keys& keys) {
  const size_t n = keys.size();
  Keys way(n * n);
  for (size_t i = 0; i < way.size(); ++i) way[i] = (keys[i / n] ^ keys[i % n]) / 4;
  for (size_t via = 0; via < n; ++via) {
    for (size_t i = 0; i < n; ++i) {
      for (size_t j = 0; j < n; ++j)
        way[i * n + j] = std::min(way[i * n + j], way[i * n + via] + way[via * n + j]);
    }
  }
  return Middle(way);
}

uint64_t Subsets(Span keys, uint32_t sum) {
  if (keys.empty()) return sum % 7 == 0;
  return Subsets(keys.subspan(1), sum) + Subsets(keys.subspan(1), sum + keys[0]);
}

uint64_t Orderings(const Keys& keys) {
  Keys order(keys.size());
  std::iota(order.begin(), order.end(), 0);
  uint64_t count = 0;
  while (std::ranges::next_permutation(order).found) count += keys[order[0]] % 2;
  return count;
}

using Algorithm = uint64_t (*)(const Keys&);

std::vector<std::pair<const char*, Algorithm>> Algorithms() {
  return {{"middle=1", Middle},
          {"power=log n", Power},
          {"descend=log n", Descend},
          {"divisors=n^0.5", Divisors},
          {"sum=n", Sum},
          {"append=n", Append},
          {"hash=n", Hash},
          {"heapify=n", Heapify},
          {"select=n", Select},
          {"window=n", WindowMaximum},
          {"components=n", Components},
          {"sort=n log n", Sort},
          {"stable-sort=n log n", StableSort},
          {"list-sort=n log n", ListSort},
          {"tally=n log n", Tally},
          {"fenwick=n log n", Fenwick},
          {"hadamard=n log n", Hadamard},
          {"rising=n log n", Rising},
          {"bitonic=n log^2 n", Bitonic},
          {"levels=n log^2 n", SortEachLevel},
          {"blocks=n^1.5", Blocks},
          {"karatsuba=n^1.58", Square},
          {"inversions=n^2", Inversions},
          {"sorted-insert=n^2", SortedInsert},
          {"concatenate=n^2", Concatenate},
          {"edit-distance=n^2", EditDistance},
          {"pair-sums=n^2 log n", PairSums},
          {"floyd=n^3", Floyd},
          {"subsets=exponential", [](const Keys& keys) { return Subsets(keys, 0); }},
          {"orderings=exponential", Orderings}};
}

// Its sizes double up to 2^20, or until the next call would take over a tenth of a second.
void Register(const char* name, Algorithm algorithm) {
  auto* family = benchmark::RegisterBenchmark(name, [=](benchmark::State& state) {
    algorace::Random random(1);
    const Keys keys = RandomKeys(static_cast<size_t>(state.range(0)), random);
    for ([[maybe_unused]] auto iteration : state) benchmark::DoNotOptimize(algorithm(keys));
    state.SetComplexityN(state.range(0));
  });
  double last = 1;
  for (int64_t size = 2; size <= 1 << 20; size *= 2) {
    family->Arg(size);
    algorace::Random random(1);
    const Keys keys = RandomKeys(static_cast<size_t>(size), random);
    const auto start = std::chrono::steady_clock::now();
    benchmark::DoNotOptimize(algorithm(keys));
    const std::chrono::duration<double> took = std::chrono::steady_clock::now() - start;
    const double rise = took.count() / std::exchange(last, took.count());
    if (took.count() > 2e-5 && took.count() * rise * rise > 0.1) break;
  }
  family->Complexity();
}

}  // namespace

int main(int argc, char** argv) {
  if (argc > 1 && std::string_view(argv[1]).starts_with("--benchmark_")) {
    for (const auto& [name, algorithm] : Algorithms()) Register(name, algorithm);
    benchmark::Initialize(&argc, argv);
    return benchmark::RunSpecifiedBenchmarks() == 0 ? 1 : 0;
  }
  algorace::Race race("textbook", RandomKeys);
  for (const auto& [name, algorithm] : Algorithms()) race.Add(name, algorithm);
  // They solve different problems.
  return race.Equal([](uint64_t, uint64_t) { return true; }).Sizes({8}).Main(argc, argv);
}
