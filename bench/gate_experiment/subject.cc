// A Google Benchmark executable with a known slowdown, for measuring the gate itself.
// EXTRA_WORK is the percentage added to "hash" and "mix", and TINY_STEPS the length of "tiny".
// With MANY, it has 40 benchmarks instead of five.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <cstdint>
#include <random>
#include <vector>

#ifndef EXTRA_WORK
#define EXTRA_WORK 0
#endif
#ifndef TINY_STEPS
#define TINY_STEPS 16
#endif

namespace {

void Hash(benchmark::State& state) {
  const int64_t steps = state.range(0) * (100 + EXTRA_WORK) / 100;
  uint64_t hash = 1;
  for ([[maybe_unused]] auto iteration : state) {
    for (int64_t step = 0; step < steps; ++step) hash = (hash ^ hash >> 7) * 0x9E3779B97F4A7C15;
    benchmark::DoNotOptimize(hash);
  }
}

// The steps of Hash wait for each other. These do not, so the processor's throughput is the bound.
[[maybe_unused]] void Mix(benchmark::State& state) {
  const int64_t steps = state.range(0) * (100 + EXTRA_WORK) / 100;
  for ([[maybe_unused]] auto iteration : state) {
    for (int64_t step = 0; step < steps; ++step) {
      const auto key = static_cast<uint64_t>(step);
      asm volatile("" : : "r"((key ^ key >> 7) + 3 * key), "r"((key ^ key << 5) - (key >> 3)));
    }
  }
}

void Sort(benchmark::State& state) {
  std::vector<uint64_t> shuffled(static_cast<size_t>(state.range(0)));
  std::generate(shuffled.begin(), shuffled.end(), std::mt19937_64(shuffled.size()));
  std::vector<uint64_t> values = shuffled;
  for ([[maybe_unused]] auto iteration : state) {
    values = shuffled;
    std::sort(values.begin(), values.end());
    benchmark::ClobberMemory();
  }
}

[[maybe_unused]] void HashAfterFilling(benchmark::State& state) {
  std::vector<char> filled(16 << 20, 1);
  benchmark::DoNotOptimize(filled.data());
  Hash(state);
}

// With the four instructions of the loop itself, an iteration has 20.
[[maybe_unused]] void Tiny(benchmark::State& state) {
  for ([[maybe_unused]] auto iteration : state) {
#pragma GCC unroll 64
    for (int step = 0; step < TINY_STEPS; ++step) asm volatile("nop");
  }
}

#ifdef MANY
BENCHMARK(Hash)->Name("hash")->DenseRange(5000, 100000, 5000);
BENCHMARK(Sort)->Name("sort")->DenseRange(4000, 13500, 500);
#else
BENCHMARK(Hash)->Name("hash")->Arg(10000);
BENCHMARK(Sort)->Name("sort")->Arg(10000);
BENCHMARK(Mix)->Name("mix")->Arg(10000);
BENCHMARK(HashAfterFilling)->Name("fill")->Arg(10000);
BENCHMARK(Tiny)->Name("tiny");
#endif

}  // namespace

BENCHMARK_MAIN();
