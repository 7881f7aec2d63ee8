#include "algorace/os/cache.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <fstream>
#include <map>
#include <optional>
#include <utility>

namespace algorace {
namespace {

namespace fs = std::filesystem;

fs::path NoteOf(fs::path folder) { return folder += ".whole"; }
fs::path LockOf(fs::path folder) { return folder += ".lock"; }

// Never waits: two processes that each hold what the other wants would wait for ever.
std::optional<Descriptor> TryLock(const fs::path& folder, int kind) {
  Descriptor file = Open(LockOf(folder), O_RDWR | O_CREAT);
  if (flock(file.get(), kind | LOCK_NB) != 0) {
    if (errno != EWOULDBLOCK) ThrowSystemError("cannot lock " + LockOf(folder).string());
    return std::nullopt;
  }
  std::error_code removed_meanwhile;
  const std::string held = "/proc/self/fd/" + std::to_string(file.get());
  if (!fs::equivalent(held, LockOf(folder), removed_meanwhile)) return std::nullopt;
  return file;
}

bool IsWhole(const fs::path& folder) { return exists(NoteOf(folder)) && exists(folder); }

void Clear(const fs::path& folder) {
  remove(NoteOf(folder));
  std::error_code error;
  RemoveFolder(folder, error);
  if (error) throw Error("cannot remove " + folder.string() + ": " + error.message());
}

uint64_t BytesIn(const fs::path& folder) {
  uint64_t bytes = 0;
  for (const fs::directory_entry& entry :
       fs::recursive_directory_iterator(folder, fs::directory_options::skip_permission_denied)) {
    std::error_code unreadable;
    bytes += is_regular_file(entry.symlink_status(unreadable)) ? entry.file_size() | 4095 : 4096;
  }
  return bytes;
}

}  // namespace

FolderCache::FolderCache(fs::path root, uint64_t most_bytes, std::function<void()> waiting)
    : root_(std::move(root)), most_bytes_(most_bytes), waiting_(std::move(waiting)) {
  MakeFolder(root_);
}

FolderCache::Entry FolderCache::Get(const std::string& key, bool keep,
                                    const std::function<void(const fs::path&)>& fill) const {
  const fs::path folder = root_ / key;
  for (; !InterruptGuard::Interrupted(); waiting_(), usleep(100'000)) {
    if (auto lock = TryLock(folder, LOCK_SH); lock && IsWhole(folder)) {
      last_write_time(NoteOf(folder), fs::file_time_type::clock::now());
      return {folder, std::move(*lock)};
    }
    if (auto lock = TryLock(folder, LOCK_EX); lock && !IsWhole(folder)) {
      Trim();
      Clear(folder);
      MakeFolder(folder);
      fill(folder);
      syncfs(lock->get());  // So that no power cut leaves the note without the files.
      if (keep) WriteFile(NoteOf(folder), std::to_string(BytesIn(folder)));
      flock(lock->get(), LOCK_SH);
      return {folder, std::move(*lock)};
    }
  }
  throw Stopped("interrupted");
}

void FolderCache::Entry::Forget() const { remove(NoteOf(folder)); }

void FolderCache::Trim() const noexcept try {
  std::multimap<fs::file_time_type, fs::path, std::greater<>> newest_first;
  for (fs::path path : fs::directory_iterator(root_)) {
    if (path.extension() != ".lock") continue;
    std::error_code not_whole;
    const fs::file_time_type used = last_write_time(NoteOf(path.replace_extension()), not_whole);
    newest_first.emplace(used, path);
  }
  uint64_t total = 0;
  for (const auto& [used, folder] : newest_first) {
    uint64_t bytes = 0;
    std::ifstream(NoteOf(folder)) >> bytes;
    total += bytes;
    if (IsWhole(folder) && total <= most_bytes_) continue;
    const std::optional<Descriptor> lock = TryLock(folder, LOCK_EX);
    if (!lock) continue;
    Clear(folder);
    remove(LockOf(folder));
  }
} catch (const std::exception&) {  // The next run tries again.
}

fs::path UserCacheFolder() {
  for (const auto& [name, below] : {std::pair("XDG_CACHE_HOME", ""), std::pair("HOME", ".cache")}) {
    const char* value = std::getenv(name);
    if (value != nullptr && *value == '/') return fs::path(value) / below;
  }
  throw Error("there is no cache folder: set XDG_CACHE_HOME or HOME to an absolute path");
}

}  // namespace algorace
