// Files that are read within a limit, written whole, and cleaned up. Failures throw Error.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <utility>

#include "algorace/base/bytes.h"
#include "algorace/os/interrupt.h"

namespace algorace {

// Throws Error with `action` and the meaning of errno.
[[noreturn]] void ThrowSystemError(std::string_view action);

// Owns a file descriptor.
class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor();

  int get() const { return number_; }

 private:
  int number_;
};

Descriptor Open(const std::filesystem::path& path, int flags);

// A file without a name, which goes when it is closed.
Descriptor AnonymousFile();

// `name` is for error messages.
Source FromDescriptor(int descriptor, std::string name);
Sink ToDescriptor(int descriptor, std::string name);

// Part of a regular file. It leaves the descriptor's position alone.
Source FromRange(int descriptor, std::string name, uint64_t start, uint64_t end);

// Reads a text file as UTF-8, whatever its byte order mark says. Refuses one past `most` bytes.
std::string ReadText(const std::filesystem::path& path, size_t most = size_t{64} << 20);

// Whether both files exist, and hold the same.
bool SameBytes(const std::filesystem::path& one, const std::filesystem::path& other);

// Of its bytes, as in base/checksum.h.
std::string Checksum(const std::filesystem::path& file);

// When a file's content, name or rights last changed, in seconds. Unlike its date, no program can
// set this. It is 0 for a file that is not there.
double ChangeTime(const std::filesystem::path& file);

// Whether the path is the folder or lies below it, going by their text.
bool IsWithin(const std::filesystem::path& path, const std::filesystem::path& folder);

// Writes the whole file or leaves what was there.
void WriteFile(const std::filesystem::path& path, std::string_view bytes);

void MakeFolder(const std::filesystem::path& path);

// With all that is in it, even what is read-only.
void RemoveFolder(const std::filesystem::path& path, std::error_code& error);

// $TMPDIR, or else /tmp.
std::filesystem::path TemporaryRoot();

// A new folder that goes with this object, also on Ctrl-C.
class TemporaryFolder {
 public:
  explicit TemporaryFolder(const std::filesystem::path& parent = TemporaryRoot());
  ~TemporaryFolder();

  const std::filesystem::path& path() const { return path_; }

  // Throws Error if it is full. Ask before blaming a program for a file that is cut off.
  void RequireRoom() const;

 private:
  InterruptGuard guard_;
  std::filesystem::path path_;
};

std::filesystem::path ThisExecutable();

}  // namespace algorace
