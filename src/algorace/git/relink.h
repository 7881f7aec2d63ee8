// Links programs and libraries again with their functions shuffled, by repeating the links that
// the wrapped compilers noted. That needs lld.
//
//   Relinker relinker;
//   relinker.Add(build.record->links, "/scratch/tree/tool");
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
  std::filesystem::path folder;
  std::filesystem::path note;        // Its own files start with this path.
  std::vector<std::string> words{};  // Without the output.
  std::filesystem::path output = "a.out";
};

class Relinker {
 public:
  Relinker() = default;
  Relinker(const Relinker&) = delete;
  Relinker& operator=(const Relinker&) = delete;
  ~Relinker() { Restore(); }

  // Takes on a file, if one of the links that are noted in the folder made it, or a file that it is
  // a copy of. Throws Error if that link cannot be repeated faithfully.
  void Add(const std::filesystem::path& links, const std::filesystem::path& file);

  bool empty() const { return links_.empty(); }

  // Gives all files a new order. None of them may be running. Throws Error if a link fails.
  void Shuffle();

  // Puts the originals back, and lets go of them.
  void Restore() noexcept;

 private:
  std::map<std::filesystem::path, Link> links_;  // By the file.
  uint32_t seed_ = std::random_device()() >> 2;  // lld takes a positive int.
};

}  // namespace algorace
