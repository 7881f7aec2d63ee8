#include "algorace/os/elf.h"

#include <elf.h>

#include <algorithm>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <vector>

namespace algorace {

std::optional<Section> ReadSection(const std::string& path, std::string_view name) {
  std::ifstream file(path, std::ios::binary);
  const auto read = [&](uint64_t offset, void* to, size_t size) {
    file.seekg(static_cast<std::streamoff>(offset));
    file.read(static_cast<char*>(to), static_cast<std::streamsize>(size));
  };
  const auto content = [&](const Elf64_Shdr& section) {
    std::string bytes(std::min(section.sh_size, std::filesystem::file_size(path)), '\0');
    read(section.sh_offset, bytes.data(), bytes.size());
    return bytes;
  };
  Elf64_Ehdr header{};
  read(0, &header, sizeof header);
  if (std::memcmp(header.e_ident, ELFMAG, SELFMAG) != 0 || header.e_ident[EI_CLASS] != ELFCLASS64 ||
      header.e_shstrndx >= header.e_shnum) {
    return std::nullopt;
  }
  std::vector<Elf64_Shdr> sections(header.e_shnum);
  read(header.e_shoff, sections.data(), sections.size() * sizeof(Elf64_Shdr));
  const std::string names = content(sections[header.e_shstrndx]);
  for (const Elf64_Shdr& section : sections) {
    if (section.sh_name < names.size() && &names[section.sh_name] == name) {
      return Section{content(section), section.sh_addralign};
    }
  }
  return std::nullopt;
}

}  // namespace algorace
