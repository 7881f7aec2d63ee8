#pragma once

#include <cstdint>

#include "absl/numeric/int128.h"

namespace algorace {

// SplitMix64. Unlike the standard distributions, a seed gives the same numbers on every platform.
class Random {
 public:
  explicit Random(uint64_t seed) : state_(seed) {}

  uint64_t Next() {
    uint64_t bits = state_ += 0x9E3779B97F4A7C15;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
    return bits ^ bits >> 31;
  }

  // Uniform in least..most, which is less than all 64-bit numbers (Lemire's method).
  template <class T = uint64_t>
  T Between(uint64_t least, uint64_t most) {
    const uint64_t count = most - least + 1;
    while (true) {
      const absl::uint128 product = absl::uint128(Next()) * count;
      const uint64_t fraction = absl::Uint128Low64(product);
      if (fraction >= count || fraction >= -count % count) {
        return static_cast<T>(least + absl::Uint128High64(product));
      }
    }
  }

 private:
  uint64_t state_;
};

}  // namespace algorace
