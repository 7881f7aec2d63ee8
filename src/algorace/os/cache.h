// Folders that are costly to fill, kept between runs and shared between processes.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>

#include "algorace/os/files.h"

namespace algorace {

// An entry is filled where it will stay, since builds remember their own path. A note that is
// written last marks it as whole. Its lock is exclusive while it is filled or removed, and shared
// while it is in use.
class FolderCache {
 public:
  struct Entry {
    // It stays while it is in use, but is not found again.
    void Forget() const;

    std::filesystem::path folder;
    Descriptor lock{};
  };

  // Calls `waiting` now and then while another process fills what this one wants.
  FolderCache(std::filesystem::path root, uint64_t most_bytes, std::function<void()> waiting);
  FolderCache(const FolderCache&) = delete;
  FolderCache& operator=(const FolderCache&) = delete;
  ~FolderCache() { Trim(); }

  // Calls `fill` on an empty folder, unless that was done for this key before. An entry that is not
  // to be kept is never found again.
  Entry Get(const std::string& key, bool keep,
            const std::function<void(const std::filesystem::path&)>& fill) const;

 private:
  // Removes what is not whole, and what was used longest ago, but nothing that is in use.
  void Trim() const noexcept;

  std::filesystem::path root_;
  uint64_t most_bytes_;
  std::function<void()> waiting_;
};

// $XDG_CACHE_HOME, or else ~/.cache.
std::filesystem::path UserCacheFolder();

}  // namespace algorace
