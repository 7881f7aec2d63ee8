// SIMD helpers for parsing and formatting decimal text, shared by the reader, the writer and the
// problems' fast paths. Highway includes this file once per SIMD target.
//
//   size_t clean = 0;
//   const auto digits = SpacedDigits(bytes, text, clean);  // The first `clean` lanes are valid.
#if defined(ALGORACE_JUDGE_CLEAN_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef ALGORACE_JUDGE_CLEAN_INL_H_
#undef ALGORACE_JUDGE_CLEAN_INL_H_
#else
#define ALGORACE_JUDGE_CLEAN_INL_H_
#endif

#include <array>
#include <cstdint>
#include <cstring>

#include "algorace/base/bits-inl.h"
#include "hwy/highway.h"

#if HWY_TARGET != HWY_SCALAR
HWY_BEFORE_NAMESPACE();
namespace algorace::HWY_NAMESPACE {

// Broadcasts a multiplier and hides its value from the compiler. Otherwise g++ would replace the
// multiplication with a chain of shifts and additions.
template <class D>
HWY_INLINE hn::Vec<D> Factor(D lanes, hn::TFromD<D> value) {
  asm("" : "+r"(value));
  return hn::Set(lanes, value);
}

// Converts the number below 100 in each 16-bit lane to its two ASCII digits.
template <class D>
HWY_INLINE hn::Vec<D> FormatTwoDigits(D lanes, hn::Vec<D> two) {
  constexpr int kOneTenth = 6554;  // In fixed point: 2^16 / 10, rounded up.
  const auto tens = hn::MulHigh(two, hn::Set(lanes, kOneTenth));
  // This puts the tens in the low byte, and the ones, two - 10 * tens, in the high byte.
  const auto both = hn::Sub(hn::ShiftLeft<8>(two), hn::Mul(tens, Factor(lanes, 10 * 256 - 1)));
  return hn::Or(both, hn::Set(lanes, '0' << 8 | '0'));
}

// Parses two vectors of text such as "7 2 9 " into one vector of digit values, and sets `clean` to
// the number of leading lanes that are valid. A digit and its space form a 16-bit lane, which XOR
// "0 " is the digit's value. Any other pair of bytes gives more than 9.
template <class D>
HWY_INLINE hn::Vec<D> SpacedDigits(D bytes, const char* text, size_t& clean) {
  const hn::Repartition<uint16_t, D> pairs;
  const auto load = [&](size_t at) HWY_ATTR {
    const auto some = hn::LoadU(bytes, reinterpret_cast<const uint8_t*>(text + at));
    return hn::Xor(hn::BitCast(pairs, some), hn::Set(pairs, ' ' << 8 | '0'));
  };
  const auto first = load(0);
  const auto second = load(hn::Lanes(bytes));
  const auto nine = hn::Set(pairs, 9);
  const auto excess = hn::SaturatedSub(hn::Max(first, second), nine);
  clean = hn::Lanes(bytes);
  if (HWY_UNLIKELY(!hn::AllTrue(pairs, hn::Eq(excess, hn::Zero(pairs))))) {
    const intptr_t flaw = hn::FindFirstTrue(pairs, hn::Gt(first, nine));
    clean = flaw >= 0 ? static_cast<size_t>(flaw)
                      : hn::Lanes(pairs) +
                            static_cast<size_t>(hn::FindFirstTrue(pairs, hn::Gt(second, nine)));
  }
  return hn::ConcatEven(bytes, hn::BitCast(bytes, second), hn::BitCast(bytes, first));
}

// Writes the last `length` of a row's 16 digits, and then `end`. It reads 16 bytes past the row,
// and needs room for 17.
HWY_INLINE char* WriteRow(const void* row_end, size_t length, char end, char* out) {
  std::memcpy(out, static_cast<const char*>(row_end) - length, 16);
  out[length] = end;
  return out + length + 1;
}

}  // namespace algorace::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#endif
