// Streams of bytes as plain functions: a Source produces bytes, and a Sink consumes them. Code that
// uses them works alike on strings, files and pipes (see os/files.h).
//
//   std::string copy;
//   const Sink sink = ToString(copy);
//   sink(ReadAll(FromString("1 2 3")));
#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <string_view>

namespace algorace {

// Fills the start of a buffer and returns how many bytes it gave, which is 0 only at the end.
using Source = std::function<size_t(std::span<char>)>;
using Sink = std::function<void(std::string_view)>;

// The text has to outlive the source.
inline Source FromString(std::string_view text) {
  return [text](std::span<char> buffer) mutable {
    const size_t size = text.copy(buffer.data(), buffer.size());
    text.remove_prefix(size);
    return size;
  };
}

// Reads to the end, but stops early once it has more than `most` bytes.
inline std::string ReadAll(const Source& source, size_t most = std::string::npos) {
  constexpr size_t kChunkBytes = size_t{1} << 16;
  std::string text;
  std::string chunk(kChunkBytes, '\0');
  while (const size_t size = text.size() > most ? 0 : source(chunk)) text.append(chunk, 0, size);
  return text;
}

// Appends to `text`, which has to outlive the sink.
inline Sink ToString(std::string& text) {
  return [&text](std::string_view bytes) { text += bytes; };
}

}  // namespace algorace
