#include "algorace/base/encoding.h"

#include <iconv.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdint>
#include <memory>
#include <utility>

#include "algorace/algorace.h"

namespace algorace {
namespace {

constexpr std::string_view kUtf8Mark = "\xEF\xBB\xBF";
constexpr std::string_view kLittleEndianMark = "\xFF\xFE";
constexpr std::string_view kBigEndianMark = "\xFE\xFF";
constexpr std::string_view kReplacement = "\uFFFD";

// The Source that AsUtf8 returns.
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
  // Appends at most `most` bytes of the input to `text`.
  void ReadMore(size_t most, std::string& text) {
    const size_t size = text.size();
    text.resize(size + most);
    text.resize(size + bytes_(std::span(text).subspan(size)));
    ended_ = text.size() == size;
  }

  // Consumes a byte order mark, if there is one. It reads one byte at a time, and only while the
  // bytes could still become a mark, so that it does not wait for input needlessly.
  void ReadMark() {
    const auto undecided = [&](std::string_view mark) {
      return mark.starts_with(ready_) && mark != ready_;
    };
    constexpr std::array kMarks = {kUtf8Mark, kLittleEndianMark, kBigEndianMark};
    while (!ended_ && std::ranges::any_of(kMarks, undecided)) ReadMore(1, ready_);
    if (ready_ == kLittleEndianMark || ready_ == kBigEndianMark) {
      iconv_t converter = iconv_open("UTF-8", ready_ == kBigEndianMark ? "UTF-16BE" : "UTF-16LE");
      if (reinterpret_cast<intptr_t>(converter) == -1) throw Error("iconv cannot read UTF-16 here");
      utf16_.reset(converter, iconv_close);
    }
    if (utf16_ || ready_ == kUtf8Mark) ready_.clear();
  }

  // Converts the next chunk into `ready_`. An invalid code unit, or an incomplete character at the
  // end of the input, becomes the replacement character.
  void DecodeUtf16() {
    constexpr size_t kChunkBytes = size_t{1} << 14;
    constexpr size_t kMostExpansion = 3;  // One stray byte becomes the three of kReplacement.
    ReadMore(kChunkBytes, raw_);
    ready_.resize(kMostExpansion * raw_.size());
    char* in = raw_.data();
    char* out = ready_.data();
    size_t unread = raw_.size();
    size_t room = ready_.size();
    while (iconv(utf16_.get(), &in, &unread, &out, &room) != 0 && (errno == EILSEQ || ended_)) {
      const size_t broken = std::min<size_t>(unread, 2);
      in += broken;
      unread -= broken;
      out += kReplacement.copy(out, room);
      room -= kReplacement.size();
    }
    ready_.resize(ready_.size() - room);
    raw_.erase(0, raw_.size() - unread);
  }

  Source bytes_;
  std::shared_ptr<void> utf16_;  // The converter, if the text needs one.
  std::string raw_;              // UTF-16 that is not yet a whole character.
  std::string ready_;            // UTF-8 that is not yet handed out.
  bool started_ = false;
  bool ended_ = false;
};

}  // namespace

std::optional<size_t> Utf8Start(std::string_view bytes) {
  if (bytes.starts_with(kLittleEndianMark) || bytes.starts_with(kBigEndianMark))
    return std::nullopt;
  return bytes.starts_with(kUtf8Mark) ? kUtf8Mark.size() : 0;
}

Source AsUtf8(Source bytes) { return Decoder(std::move(bytes)); }

}  // namespace algorace
