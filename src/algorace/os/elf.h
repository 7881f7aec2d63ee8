// Reads one section of an executable or a library, through libelf.
//
//   const bool is_dynamic = ReadSection(path, ".interp").has_value();
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace algorace {

struct Section {
  std::string bytes;
  uint64_t alignment = 1;
};

// Returns nothing if the file is not an ELF file, or has no such section.
std::optional<Section> ReadSection(const std::string& path, std::string_view name);

}  // namespace algorace
