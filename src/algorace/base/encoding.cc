#include "algorace/base/encoding.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>

namespace algorace {
namespace {

constexpr std::string_view kUtf8Mark = "\xEF\xBB\xBF";
constexpr std::string_view kLittleEndianMark = "\xFF\xFE";
constexpr std::string_view kBigEndianMark = "\xFE\xFF";
constexpr uint32_t kReplacement = 0xFFFD;

void AppendUtf8(uint32_t code, std::string& text) {
  constexpr std::array<uint32_t, 4> kLead = {0x00, 0xC0, 0xE0, 0xF0};
  size_t tail = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  text += static_cast<char>(kLead[tail] | code >> (6 * tail));
  while (tail-- > 0) text += static_cast<char>(0x80 | (code >> (6 * tail) & 0x3F));
}

class Decoder {
 public:
  explicit Decoder(Source bytes) : bytes_(std::move(bytes)) {}

  size_t operator()(std::span<char> buffer) {
    if (!std::exchange(started_, true)) ReadMark();
    while (utf16_ && ready_.empty() && !ended_) DecodeUtf16();
    if (ready_.empty()) return ended_ ? 0 : bytes_(buffer);
    const size_t size = ready_.copy(buffer.data(), buffer.size());
    ready_.erase(0, size);
    return size;
  }

 private:
  void ReadMore(size_t most, std::string& text) {
    const size_t size = text.size();
    text.resize(size + most);
    text.resize(size + bytes_(std::span(text).subspan(size)));
    ended_ = text.size() == size;
  }

  void ReadMark() {
    const auto undecided = [&](std::string_view mark) {
      return mark.starts_with(ready_) && mark != ready_;
    };
    constexpr std::array kMarks = {kUtf8Mark, kLittleEndianMark, kBigEndianMark};
    while (!ended_ && std::ranges::any_of(kMarks, undecided)) ReadMore(1, ready_);
    big_endian_ = ready_ == kBigEndianMark;
    utf16_ = big_endian_ || ready_ == kLittleEndianMark;
    if (utf16_ || ready_ == kUtf8Mark) ready_.clear();
  }

  uint32_t Unit(size_t at) const {
    const uint32_t first = static_cast<uint8_t>(raw_[at]);
    const uint32_t second = static_cast<uint8_t>(raw_[at + 1]);
    return big_endian_ ? first << 8 | second : second << 8 | first;
  }

  void DecodeUtf16() {
    ReadMore(size_t{1} << 14, raw_);
    size_t at = 0;
    for (; at + 2 <= raw_.size(); at += 2) {
      uint32_t code = Unit(at);
      if ((code & 0xFC00) == 0xD800) {  // The first half of a surrogate pair.
        if (at + 4 > raw_.size()) break;
        if ((Unit(at + 2) & 0xFC00) == 0xDC00) {
          at += 2;
          code = 0x10000 + ((code & 0x3FF) << 10) + (Unit(at) & 0x3FF);
        }
      }
      AppendUtf8(code >> 11 == 0xD800 >> 11 ? kReplacement : code, ready_);
    }
    raw_.erase(0, at);
    if (ended_ && !raw_.empty()) AppendUtf8(kReplacement, ready_);
  }

  Source bytes_;
  std::string raw_;    // UTF-16 that is not yet a whole character.
  std::string ready_;  // UTF-8 that is not yet handed out.
  bool started_ = false;
  bool ended_ = false;
  bool utf16_ = false;
  bool big_endian_ = false;
};

}  // namespace

Source AsUtf8(Source bytes) { return Decoder(std::move(bytes)); }

}  // namespace algorace
