#include "algorace/os/spool.h"

#include <sys/mman.h>
#include <unistd.h>

#include "absl/strings/str_format.h"

namespace algorace {

void Spool::Append(std::string_view bytes) {
  Unmap();
  ToDescriptor(file_.get(), "a file in memory")(bytes);
  size_ += bytes.size();
}

std::string_view Spool::text() const {
  if (size_ == 0) return "";
  if (mapped_ == nullptr) {
    void* const mapped = mmap(nullptr, size_, PROT_READ, MAP_SHARED, file_.get(), 0);
    if (mapped == MAP_FAILED) ThrowSystemError("cannot read a file in memory");
    mapped_ = mapped;
  }
  return {static_cast<const char*>(mapped_), size_};
}

std::string Spool::path() const { return absl::StrFormat("/proc/%d/fd/%d", getpid(), file_.get()); }

void Spool::Unmap() {
  if (mapped_ != nullptr) munmap(std::exchange(mapped_, nullptr), size_);
}

std::shared_ptr<const Spool> Spooled(std::string_view text) {
  auto spool = std::make_shared<Spool>();
  spool->Append(text);
  return spool;
}

}  // namespace algorace
