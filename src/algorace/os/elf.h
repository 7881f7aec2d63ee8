// Reads the header, a section or the functions of an executable or a library, through libelf.
//
//   const bool has_line_tables = ReadSection(path, ".debug_line").has_value();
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

bool IsLinkedStatically(const std::string& path);

// The entry address of an executable that is not position-independent, and so has it in every run.
// Returns nothing for any other file.
std::optional<uint64_t> FixedEntryAddress(const std::string& path);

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
