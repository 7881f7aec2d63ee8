// Computes a checksum that identifies some content across runs. It is not cryptographic.
//
//   const std::string key = Checksum(text.begin(), text.end());  // 16 hexadecimal digits.
#pragma once

#include <cstdint>
#include <string>

#include "absl/strings/str_cat.h"

namespace algorace {

// The 64-bit FNV-1a hash of a range of bytes, in hexadecimal. Unlike std::hash and absl::Hash it is
// the same in every build, so it can be stored.
template <class Iterator>
std::string Checksum(Iterator first, Iterator last) {
  constexpr uint64_t kOffsetBasis = 0xcbf29ce484222325;
  constexpr uint64_t kPrime = 0x100000001b3;
  uint64_t hash = kOffsetBasis;
  for (; first != last; ++first) hash = (hash ^ static_cast<uint8_t>(*first)) * kPrime;
  return absl::StrCat(absl::Hex(hash, absl::kZeroPad16));
}

}  // namespace algorace
