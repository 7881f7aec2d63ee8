#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "algorace/os/files.h"

namespace algorace {

// Text that is kept in a file in memory. Unlike a string, it does not count towards the peak memory
// of a child that we fork, and a child can open it by name.
class Spool {
 public:
  Spool() = default;
  Spool(const Spool&) = delete;
  Spool& operator=(const Spool&) = delete;
  ~Spool() { Unmap(); }

  void Append(std::string_view bytes);

  // Holds until the next Append.
  std::string_view text() const;

  std::string path() const;

 private:
  void Unmap();

  Descriptor file_ = AnonymousFile();
  size_t size_ = 0;
  mutable void* mapped_ = nullptr;
};

std::shared_ptr<const Spool> Spooled(std::string_view text);

}  // namespace algorace
