#include "algorace/judge/writer.h"

#include <charconv>
#include <cstring>
#include <numeric>

#include "algorace/base/dispatch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "algorace/judge/writer.cc"
#include "hwy/foreach_target.h"

#include "algorace/judge/clean-inl.h"
#include "hwy/highway.h"

HWY_BEFORE_NAMESPACE();
namespace algorace::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

#if HWY_TARGET != HWY_SCALAR
constexpr hn::CappedTag<uint64_t, 8> d64;
constexpr hn::Repartition<uint32_t, decltype(d64)> d32;
constexpr hn::Repartition<uint16_t, decltype(d64)> d16;
constexpr hn::Repartition<double, decltype(d64)> reals;

// Splits the eight digits in the low half of each lane into two 16-bit fields of four.
HWY_INLINE auto SplitEight(hn::Vec<decltype(reals)> lanes) {
  constexpr uint32_t kOneTenThousandth = 3'518'437'209;  // In fixed point: 2^45 / 10^4, rounded up.
  const auto eight = hn::BitCast(d32, lanes);
  const auto upper =
      hn::BitCast(d32, hn::ShiftRight<45>(hn::MulEven(eight, hn::Set(d32, kOneTenThousandth))));
  const auto lower = hn::Sub(eight, hn::BitCast(d32, hn::MulEven(upper, hn::Set(d32, 10'000))));
  return hn::BitCast(d64, hn::Or(upper, hn::ShiftLeft<16>(lower)));  // The high half comes out 0.
}

// Writes sixteen digits for each number, with leading zeros. Each loop splits the groups of digits
// into smaller ones, dividing by multiplication with a reciprocal. As one loop, the dependency
// chain would be too long for the processor to overlap iterations.
HWY_INLINE void SpellPadded(const uint64_t* numbers, size_t count, uint16_t* text) {
  HWY_ALIGN std::array<uint16_t, 4 * Writer::kBatch> fours;
  // SIMD cannot divide 64-bit integers, but the low bits of the double 2^52 + n are n.
  const auto offset = hn::Set(reals, 0x1p52);
  size_t fields = 0;
  for (; fields < 4 * count; fields += hn::Lanes(d16)) {
    const auto number = hn::Or(hn::BitCast(reals, hn::LoadU(d64, numbers + fields / 4)), offset);
    const auto high =
        hn::Floor(hn::Mul(hn::Sub(number, hn::Set(reals, 0x1p52 - 0.5)), hn::Set(reals, 1e-8)));
    const auto low = hn::NegMulAdd(high, hn::Set(reals, 1e8), number);
    const auto both = hn::Or(SplitEight(hn::Add(high, offset)), hn::ShiftLeft<32>(SplitEight(low)));
    hn::Store(hn::BitCast(d16, both), d16, &fours[fields]);
  }
  for (size_t i = 0; i < fields; i += hn::Lanes(d16)) {
    constexpr int kOneHundredth = 5243;  // In fixed point: 2^19 / 100, rounded up.
    const auto four = hn::Load(d16, &fours[i]);
    const auto upper = hn::ShiftRight<3>(hn::MulHigh(four, hn::Set(d16, kOneHundredth)));
    hn::StoreInterleaved2(upper, hn::Sub(four, hn::Mul(upper, Factor(d16, 100))), d16,
                          text + 2 * i);
  }
  for (size_t i = 0; i < 2 * fields; i += hn::Lanes(d16))
    hn::Store(FormatTwoDigits(d16, hn::Load(d16, text + i)), d16, text + i);
}
#endif

// Formats each number, followed by its character from `ends`, and returns the end of the text. It
// needs kMostDigits + 1 bytes of room per number, and reads whole vectors of `numbers`.
char* SpellBatch(const uint64_t* numbers, const char* ends, size_t count, char* out) {
#if HWY_TARGET != HWY_SCALAR
  // SpellPadded handles numbers of up to this many bits, which fit in a double and in 16 digits.
  constexpr int kMostVectorBits = 50;
  if (std::accumulate(numbers, numbers + count, uint64_t{0}, std::bit_or()) >> kMostVectorBits ==
      0) {
    HWY_ALIGN std::array<uint16_t, 8 * (Writer::kBatch + 1)> padded;
    SpellPadded(numbers, count, padded.data());
    for (size_t i = 0; i < count; ++i) {
      const auto* row = reinterpret_cast<const uint8_t*>(&padded[8 * i]);
      const size_t zeros =
          hwy::Num0BitsBelowLS1Bit_Nonzero64(BitsOf<16>(row, Above{'0'}) | 0x8000U);
      out = WriteRow(row + 16, 16 - zeros, ends[i], out);
    }
    return out;
  }
#endif
  for (size_t i = 0; i < count; ++i) {
    out = std::to_chars(out, out + Writer::kMostDigits, numbers[i]).ptr;
    *out++ = ends[i];
  }
  return out;
}

}  // namespace algorace::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace algorace {

HWY_EXPORT(SpellBatch);

void Writer::FormatPending() {
  if (count_ == 0) return;
  const size_t count = std::exchange(count_, 0);
  Wrote(ALGORACE_DISPATCH(SpellBatch)(numbers_.data(), ends_.data(), count,
                                      Room((kMostDigits + 1) * count)));
}

char* Writer::Room(size_t bytes) {
  if (count_ > 0) FormatPending();
  if (text_.size() < size_ + bytes) text_.resize(size_ + bytes);
  return &text_[size_];
}

void Writer::Wrote(const char* end) {
  constexpr size_t kFlushBytes = size_t{64} << 10;
  size_ = static_cast<size_t>(end - text_.data());
  if (sink_ && size_ >= kFlushBytes) sink_({text_.data(), std::exchange(size_, 0)});
}

void Writer::Flush() {
  FormatPending();
  if (sink_ && size_ > 0) sink_(Take());
}

std::string_view Writer::Take() {
  FormatPending();
  return {text_.data(), std::exchange(size_, 0)};
}

}  // namespace algorace
#endif
