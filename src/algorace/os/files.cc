#include "algorace/os/files.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <fstream>

#include "absl/strings/str_format.h"
#include "algorace/algorace.h"
#include "algorace/base/checksum.h"
#include "algorace/base/encoding.h"

namespace algorace {

void ThrowSystemError(std::string_view action) {
  throw Error(absl::StrFormat("%s: %s", action, std::strerror(errno)));
}

Descriptor::~Descriptor() {
  if (number_ >= 0) close(number_);
}

Descriptor Open(const std::filesystem::path& path, int flags) {
  constexpr int kReadWriteForAll = 0666;  // The umask narrows this.
  Descriptor file(open(path.c_str(), flags | O_CLOEXEC, kReadWriteForAll));
  if (file.get() < 0) ThrowSystemError("cannot open " + path.string());
  return file;
}

Descriptor AnonymousFile() {
  Descriptor file(memfd_create("algorace", MFD_CLOEXEC));
  if (file.get() < 0) ThrowSystemError("cannot make a file in memory");
  return file;
}

Source FromDescriptor(int descriptor, std::string name) {
  return [descriptor, name = std::move(name)](std::span<char> buffer) {
    while (true) {
      const ssize_t size = read(descriptor, buffer.data(), buffer.size());
      if (size >= 0) return static_cast<size_t>(size);
      if (errno != EINTR) ThrowSystemError("cannot read " + name);
    }
  };
}

Sink ToDescriptor(int descriptor, std::string name) {
  return [descriptor, name = std::move(name)](std::string_view bytes) {
    while (!bytes.empty()) {
      const ssize_t size = write(descriptor, bytes.data(), bytes.size());
      if (size < 0 && errno != EINTR) ThrowSystemError("cannot write " + name);
      if (size > 0) bytes.remove_prefix(static_cast<size_t>(size));
    }
  };
}

Source FromRange(int descriptor, std::string name, uint64_t start, uint64_t end) {
  return [=, name = std::move(name)](std::span<char> buffer) mutable {
    const ssize_t size =
        pread(descriptor, buffer.data(), std::min<uint64_t>(buffer.size(), end - start),
              static_cast<off_t>(start));
    if (size < 0) ThrowSystemError("cannot read " + name);
    start += static_cast<uint64_t>(size);
    return static_cast<size_t>(size);
  };
}

std::string ReadText(const std::filesystem::path& path, size_t most) {
  const Descriptor file = Open(path, O_RDONLY);
  std::string text = ReadAll(AsUtf8(FromDescriptor(file.get(), path)), most);
  if (text.size() > most) {
    throw Error(absl::StrFormat("%s is over the limit of %d MiB", path.string(), most >> 20));
  }
  return text;
}

bool SameBytes(const std::filesystem::path& one, const std::filesystem::path& other) {
  if (!is_regular_file(one) || !is_regular_file(other)) return false;
  std::ifstream left(one);
  std::ifstream right(other);
  using Bytes = std::istreambuf_iterator<char>;
  return left && right && (equivalent(one, other) || std::equal(Bytes(left), {}, Bytes(right), {}));
}

std::string Checksum(const std::filesystem::path& file) {
  std::ifstream stream(file);
  return Checksum(std::istreambuf_iterator<char>(stream), {});
}

double ChangeTime(const std::filesystem::path& file) {
  struct stat status {};
  stat(file.c_str(), &status);
  return static_cast<double>(status.st_ctim.tv_sec) +
         1e-9 * static_cast<double>(status.st_ctim.tv_nsec);
}

bool IsWithin(const std::filesystem::path& path, const std::filesystem::path& folder) {
  return (path / "").native().starts_with((folder / "").native());
}

void WriteFile(const std::filesystem::path& path, std::string_view bytes) {
  const TemporaryFolder beside(std::filesystem::absolute(path).parent_path());
  const std::filesystem::path draft = beside.path() / "draft";
  ToDescriptor(Open(draft, O_WRONLY | O_CREAT).get(), path)(bytes);
  if (rename(draft.c_str(), path.c_str()) != 0) ThrowSystemError("cannot write " + path.string());
}

void MakeFolder(const std::filesystem::path& path) {
  std::error_code error;
  std::filesystem::create_directories(path, error);
  if (error) throw Error("cannot make the folder " + path.string() + ": " + error.message());
}

void RemoveFolder(const std::filesystem::path& path, std::error_code& error) {
  if (is_directory(symlink_status(path, error))) {
    permissions(path, std::filesystem::perms::owner_all, error);
    for (const auto& entry : std::filesystem::directory_iterator(path, error))
      RemoveFolder(entry, error);
  }
  remove(path, error);
}

std::filesystem::path TemporaryRoot() {
  const char* chosen = std::getenv("TMPDIR");
  return std::filesystem::absolute(chosen != nullptr && *chosen != '\0' ? chosen : "/tmp");
}

TemporaryFolder::TemporaryFolder(const std::filesystem::path& parent) {
  std::string pattern = parent / ".algorace-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) ThrowSystemError("cannot write in " + parent.string());
  path_ = pattern;
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  RemoveFolder(path_, ignored);
}

void TemporaryFolder::RequireRoom() const {
  constexpr int kProbeBytes = 1 << 16;
  ToDescriptor(
      Open(path_ / "room", O_WRONLY | O_CREAT).get(),
      "in the temporary folder " + path_.parent_path().string())(std::string(kProbeBytes, ' '));
}

std::filesystem::path ThisExecutable() { return std::filesystem::read_symlink("/proc/self/exe"); }

}  // namespace algorace
