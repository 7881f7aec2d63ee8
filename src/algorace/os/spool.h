// Keeps text in a file in memory. Unlike a string, it does not count towards the peak memory of a
// child that we fork, and a child can open it by name.
//
//   const std::shared_ptr<const Spool> input = Spooled("3 1 2\n");
//   Run({.arguments = {"cat", input->path()}});
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "algorace/os/files.h"

namespace algorace {

class Spool {
 public:
  Spool() = default;
  Spool(const Spool&) = delete;
  Spool& operator=(const Spool&) = delete;
  ~Spool() { Unmap(); }

  void Append(std::string_view bytes);

  // The view is valid until the next Append.
  std::string_view text() const;

  // A path under /proc that other processes can open while this object exists.
  std::string path() const;

 private:
  void Unmap();

  Descriptor file_ = AnonymousFile();
  size_t size_ = 0;
  mutable void* mapped_ = nullptr;
};

std::shared_ptr<const Spool> Spooled(std::string_view text);

}  // namespace algorace
