// Tests up to 64 bytes with SIMD instructions, and returns the results as a mask with one bit for
// each byte. Highway includes this file once for each SIMD target.
//
//   const uint64_t newlines = BitsOf(bytes, Equals{'\n'});
//   const uint64_t digits = BitsOf(bytes, Between{'0', '9'});
#if defined(ALGORACE_BASE_BITS_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef ALGORACE_BASE_BITS_INL_H_
#undef ALGORACE_BASE_BITS_INL_H_
#else
#define ALGORACE_BASE_BITS_INL_H_
#endif

#include <bit>
#include <cstddef>
#include <cstdint>

#include "hwy/highway.h"

HWY_BEFORE_NAMESPACE();
namespace algorace::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

static_assert(std::endian::native == std::endian::little);

// Whether masks have registers of their own, as with AVX-512, and are not vectors.
constexpr bool kHasMaskRegisters = HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3;

// The next four structs are the tests that BitsOf takes. They treat bytes as signed.

struct HasBit {
  template <class D>
  HWY_INLINE auto operator()(D d, hn::Vec<D> bytes) const {
    return hn::TestBit(bytes, hn::Set(d, bit));
  }
  int8_t bit;
};

struct Above {
  template <class D>
  HWY_INLINE auto operator()(D d, hn::Vec<D> bytes) const {
    return hn::Gt(bytes, hn::Set(d, bound));
  }
  int8_t bound;
};

struct Equals {
  template <class D>
  HWY_INLINE auto operator()(D d, hn::Vec<D> bytes) const {
    return hn::Eq(bytes, hn::Set(d, byte));
  }
  int8_t byte;
};

// Tests for the range from `least` to `most`, both included.
struct Between {
  template <class D>
  HWY_INLINE auto operator()(D d, hn::Vec<D> bytes) const {
    // The addition wraps around and maps `least` to -128, so one signed comparison checks both ends
    // of the range.
    const auto shifted = hn::Add(bytes, hn::Set(d, static_cast<int8_t>(128 - least)));
    return hn::Lt(shifted, hn::Set(d, static_cast<int8_t>(most - least - 127)));
  }
  int8_t least;
  int8_t most;
};

// Bit i is set if lane i of the mask is.
template <class D>
HWY_INLINE uint64_t MaskBits(D d, hn::Mask<D> mask) {
  uint64_t bits = 0;
  hn::StoreMaskBits(d, mask, reinterpret_cast<uint8_t*>(&bits));
  return bits;
}

// Bit i is set if `test` holds for bytes[i]. All `kCount` bytes must be readable.
template <size_t kCount = 64, class Test>
HWY_INLINE uint64_t BitsOf(const uint8_t* bytes, Test test) {
  const hn::CappedTag<int8_t, kCount> d;
  uint64_t bits = 0;
  for (size_t i = 0; i < kCount; i += hn::Lanes(d)) {
    bits |= MaskBits(d, test(d, hn::LoadU(d, reinterpret_cast<const int8_t*>(bytes + i)))) << i;
  }
  return bits;
}

}  // namespace algorace::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
