// Writes lines of numbers, separated by single spaces.
//
//   Writer writer(sink);
//   writer.Line(std::array{2, 4, 0});  // "2 4 0\n"
//   writer.Flush();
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

// Numbers are formatted a batch at a time, in SIMD, so the last ones need a Flush.
class Writer {
 public:
  static constexpr size_t kBatch = 128;      // How many numbers are formatted at once.
  static constexpr size_t kMostDigits = 20;  // The length of the largest uint64_t.

  Writer() = default;  // Keeps its text for Take.
  explicit Writer(Sink sink) : sink_(std::move(sink)) {}

  void Line(uint64_t number) { Line(std::array{number}); }

  // The count is a constant here, so the compiler unrolls the loops completely.
  template <class Number, size_t kCount>
  void Line(const std::array<Number, kCount>& numbers) {
    if (count_ + kCount > kBatch) FormatPending();
    const size_t first = std::exchange(count_, count_ + kCount);
    for (size_t i = 0; i < kCount; ++i) numbers_[first + i] = static_cast<uint64_t>(numbers[i]);
    for (size_t i = 0; i < kCount; ++i) ends_[first + i] = i + 1 < kCount ? ' ' : '\n';
  }

  template <std::ranges::sized_range Numbers>
  void Line(const Numbers& numbers) {
    for (std::span rest(numbers.data(), numbers.size()); !rest.empty();) {
      if (count_ + rest.size() > kBatch) FormatPending();
      const auto part = rest.first(std::min(rest.size(), kBatch));
      std::ranges::copy(part, &numbers_[count_]);
      std::fill_n(&ends_[count_], part.size(), ' ');
      count_ += part.size();
      rest = rest.subspan(part.size());
    }
    if (!numbers.empty()) ends_[count_ - 1] = '\n';
  }

  // These append text that the caller formats. Room returns space for `bytes` bytes, and Wrote
  // takes the end of what was put there.
  char* Room(size_t bytes);
  void Wrote(const char* end);

  // Saves moving the text to ever larger buffers, each of which would have to be faulted in.
  void Reserve(size_t bytes) { text_.reserve(bytes); }

  void Flush();

  // Removes and returns the text that has not gone to a sink. It is valid until the next write.
  std::string_view Take();

 private:
  // Converts the pending numbers to text.
  void FormatPending();

  Sink sink_;
  size_t count_ = 0;
  std::array<uint64_t, kBatch> numbers_{};
  std::array<char, kBatch> ends_{};  // The space or line end after each number.
  std::string text_;                 // Its first size_ bytes are waiting for the sink.
  size_t size_ = 0;
};

// Calls `write` with a Writer, and returns the text that it wrote.
std::string Written(const auto& write) {
  Writer writer;
  write(writer);
  return std::string(writer.Take());
}

}  // namespace algorace
