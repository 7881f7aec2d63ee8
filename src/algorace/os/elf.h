// Reads a section or the list of functions of an executable or a library, through libelf.
//
//   const bool is_dynamic = ReadSection(path, ".interp").has_value();
#pragma once

#include <cstdint>
#include <map>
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

// The functions of a file. Those of a stripped file have their bounds, and no name.
class FunctionTable {
 public:
  struct Function {
    uint64_t start = 0;
    uint64_t end = 0;    // Where the next one starts.
    std::string name{};  // Mangled.
  };

  // The table is empty if the file is not an ELF file.
  explicit FunctionTable(const std::string& path);

  // The function at this address of the file. It has no extent if there is none.
  Function At(uint64_t address) const;

  // The functions' mangled names, by address.
  const std::map<uint64_t, std::string>& starts() const { return starts_; }

 private:
  std::map<uint64_t, std::string> starts_;
};

}  // namespace algorace
