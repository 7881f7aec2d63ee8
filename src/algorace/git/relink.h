// Links programs and libraries again with their functions shuffled, by repeating the links that
// the wrapped compilers noted. That needs lld.
//
//   Relinker relinker;
//   relinker.Add(kHead, build.record->links, "/scratch/tree/tool");
//   relinker.Shuffle();   // The tool now has another layout, until the next call or the end.
//
// A shuffled file takes the place of the original, so whatever runs or loads it needs no
// redirecting.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <random>
#include <string>
#include <vector>

#include "algorace/os/files.h"

namespace algorace {

// A link as the build ran it.
struct Link {
  std::filesystem::path folder;  // The working directory of the link.
  // The file in which the wrapper recorded the link. Files derived from the link, such as its
  // shuffled output, have this path plus a suffix.
  std::filesystem::path note;
  std::vector<std::string> words{};  // The command line, without -o and its argument.
  std::filesystem::path output = "a.out";
};

class Relinker {
 public:
  Relinker() = default;
  Relinker(const Relinker&) = delete;
  Relinker& operator=(const Relinker&) = delete;
  ~Relinker() { Restore(); }

  // Adds `file` to those that are shuffled, if one of the links recorded in the folder `links`
  // produced it or an identical copy. Throws Error if repeating that link gives other bytes.
  void Add(size_t side, const std::filesystem::path& links, const std::filesystem::path& file);

  bool empty() const { return links_.empty(); }

  // Relinks every file with a new order of its functions. None of the files may be running. Throws
  // Error if a link fails.
  void Shuffle();

  // Puts the original files back, and forgets them.
  void Restore() noexcept;

 private:
  std::map<std::filesystem::path, Link> links_;  // By the file.
  uint32_t seed_ = std::random_device()() >> 2;  // lld takes a positive int.
};

}  // namespace algorace
