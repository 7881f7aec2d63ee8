// Reads files within a size limit, writes them atomically, and cleans up temporary ones. Failures
// throw Error.
//
//   const TemporaryFolder scratch;
//   WriteFile(scratch.path() / "input.txt", "1 2 3\n");
//   const std::string text = ReadText(scratch.path() / "input.txt");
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

// Takes the flags of open(2), and adds O_CLOEXEC.
Descriptor Open(const std::filesystem::path& path, int flags);

// Creates a file in memory that has no name, and is freed when it is closed.
Descriptor AnonymousFile();

// These do not take ownership of the descriptor. `name` is for error messages.
Source FromDescriptor(int descriptor, std::string name);
Sink ToDescriptor(int descriptor, std::string name);

// Reads the bytes [start, end) of a regular file, without moving the descriptor's position.
Source FromRange(int descriptor, std::string name, uint64_t start, uint64_t end);

inline constexpr size_t kDefaultTextFileLimit = size_t{64} << 20;

// Reads a text file and converts it to UTF-8 according to its byte order mark. Throws Error if the
// text has more than `most` bytes.
std::string ReadText(const std::filesystem::path& path, size_t most = kDefaultTextFileLimit);

// Whether both are readable regular files with the same content.
bool SameBytes(const std::filesystem::path& one, const std::filesystem::path& other);

// The checksum of the file's bytes, as in base/checksum.h.
std::string Checksum(const std::filesystem::path& file);

// When a file's content, name or permissions last changed (its ctime), in seconds. Unlike the
// modification time, no program can set this. It is 0 for a file that does not exist.
double ChangeTime(const std::filesystem::path& file);

// Whether the path is the folder or lies below it. The comparison is lexical, so neither symbolic
// links nor ".." are resolved.
bool IsWithin(const std::filesystem::path& path, const std::filesystem::path& folder);

// Replaces the file atomically, by a rename. After a failure, the old content is still there.
void WriteFile(const std::filesystem::path& path, std::string_view bytes);

void MakeFolder(const std::filesystem::path& path);

// Removes the folder with all that is in it, even what is read-only.
void RemoveFolder(const std::filesystem::path& path, std::error_code& error);

// $TMPDIR, or else /tmp.
std::filesystem::path TemporaryRoot();

// A new folder that is removed when this object is destroyed, also after Ctrl-C.
class TemporaryFolder {
 public:
  explicit TemporaryFolder(const std::filesystem::path& parent = TemporaryRoot());
  ~TemporaryFolder();

  const std::filesystem::path& path() const { return path_; }

  // Throws Error if the file system is full. Call it before blaming a program for a truncated file.
  void RequireRoom() const;

 private:
  InterruptGuard guard_;
  std::filesystem::path path_;
};

std::filesystem::path ThisExecutable();

}  // namespace algorace
