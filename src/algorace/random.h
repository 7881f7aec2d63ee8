#pragma once

#include <concepts>
#include <cstdint>
#include <functional>
#include <type_traits>

namespace algorace {

namespace detail {
// Gets the position of a draw and its random bits, and returns the draw.
using Guide = std::function<uint64_t(uint64_t index, uint64_t bits)>;
}  // namespace detail

// The source of randomness that generators get: SplitMix64, as a standard uniform random bit
// generator. A seed gives the same bits on every platform.
class Random {
 public:
  using result_type = uint64_t;

  explicit Random(uint64_t seed) : state_(seed) {}

  // For algorace itself, which makes edge cases and worst cases by choosing a generator's draws.
  Random(const Random& stream, const detail::Guide* guide) : state_(stream.state_), guide_(guide) {}

  static constexpr uint64_t min() { return 0; }
  static constexpr uint64_t max() { return UINT64_MAX; }

  uint64_t operator()() {
    uint64_t bits = state_ += 0x9E3779B97F4A7C15;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
    bits ^= bits >> 31;
    return guide_ == nullptr ? bits : (*guide_)(drawn_++, bits);
  }

  // Uniform in least..most (Lemire's method). Unlike the standard distributions, it gives the same
  // numbers with every standard library.
  template <std::integral T>
  T Between(std::type_identity_t<T> least, T most) {
    const uint64_t count = static_cast<uint64_t>(most) - static_cast<uint64_t>(least) + 1;
    if (count == 0) return static_cast<T>((*this)());  // All 2^64 values.
    while (true) {
      const __uint128_t product = static_cast<__uint128_t>((*this)()) * count;
      const auto fraction = static_cast<uint64_t>(product);
      if (fraction >= count || fraction >= -count % count) {
        return static_cast<T>(static_cast<uint64_t>(least) + static_cast<uint64_t>(product >> 64));
      }
    }
  }

 private:
  uint64_t state_;
  const detail::Guide* guide_ = nullptr;
  uint64_t drawn_ = 0;
};

}  // namespace algorace
