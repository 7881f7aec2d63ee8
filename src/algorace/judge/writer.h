#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "algorace/base/bytes.h"

namespace algorace {

// Writes lines of numbers, parted by single spaces. Numbers are spelt a batch at a time, in SIMD,
// so the last ones need a Flush.
class Writer {
 public:
  static constexpr size_t kBatch = 128;

  Writer() = default;  // Keeps its text for Take.
  explicit Writer(Sink sink) : sink_(std::move(sink)) {}

  void Line(uint64_t number) { Line(std::array{number}); }

  template <class Number, size_t kCount>
  void Line(const std::array<Number, kCount>& numbers) {  // With no loop left to run.
    if (count_ + kCount > kBatch) Spell();
    const size_t first = std::exchange(count_, count_ + kCount);
    for (size_t i = 0; i < kCount; ++i) numbers_[first + i] = static_cast<uint64_t>(numbers[i]);
    for (size_t i = 0; i < kCount; ++i) ends_[first + i] = i + 1 < kCount ? ' ' : '\n';
  }

  template <std::ranges::sized_range Numbers>
  void Line(const Numbers& numbers) {
    for (std::span rest(numbers.data(), numbers.size()); !rest.empty();) {
      if (count_ + rest.size() > kBatch) Spell();
      const auto part = rest.first(std::min(rest.size(), kBatch));
      std::ranges::copy(part, &numbers_[count_]);
      std::fill_n(&ends_[count_], part.size(), ' ');
      count_ += part.size();
      rest = rest.subspan(part.size());
    }
    if (!numbers.empty()) ends_[count_ - 1] = '\n';
  }

  // For text that is spelt elsewhere: where so many bytes can go, and then where they end.
  char* Room(size_t bytes);
  void Wrote(const char* end);

  void Flush();

  // What no sink has had yet. It is valid until the next line.
  std::string_view Take();

 private:
  void Spell();

  Sink sink_;
  size_t count_ = 0;
  std::array<uint64_t, kBatch> numbers_{};
  std::array<char, kBatch> ends_{};  // What follows each number.
  std::string text_;                 // Spelt, up to size_, but not yet in the sink.
  size_t size_ = 0;
};

// What `write` writes to a Writer.
std::string Written(const auto& write) {
  Writer writer;
  write(writer);
  return std::string(writer.Take());
}

}  // namespace algorace
