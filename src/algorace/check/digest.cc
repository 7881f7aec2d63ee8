#include "algorace/check/digest.h"

#include <algorithm>
#include <functional>

namespace algorace {

void Digest::Append(std::string_view bytes) {
  while (!bytes.empty()) {
    const std::string_view part = bytes.substr(0, kBlockBytes - rest_.size());
    rest_ += part;
    bytes.remove_prefix(part.size());
    if (rest_.size() < kBlockBytes) continue;
    hashes_.push_back(std::hash<std::string>()(rest_));
    rest_.clear();
  }
}

std::optional<size_t> Digest::DiffersFrom(const Digest& other) const {
  if (hashes_ == other.hashes_ && rest_ == other.rest_) return std::nullopt;
  const auto first = std::ranges::mismatch(hashes_, other.hashes_).in1;
  return static_cast<size_t>(first - hashes_.begin()) * kBlockBytes;
}

}  // namespace algorace
