#include "algorace/race/toolchain.h"

#include <elf.h>

#include <fstream>
#include <set>

#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"

namespace algorace {
namespace {

// A section of this executable, or nothing if it lacks that.
std::string ReadSection(std::string_view name) {
  std::ifstream file("/proc/self/exe", std::ios::binary);
  const auto read = [&](uint64_t offset, void* to, size_t size) {
    file.seekg(static_cast<std::streamoff>(offset));
    file.read(static_cast<char*>(to), static_cast<std::streamsize>(size));
  };
  const auto content = [&](const Elf64_Shdr& section) {
    std::string bytes(section.sh_size, '\0');
    read(section.sh_offset, bytes.data(), bytes.size());
    return bytes;
  };
  Elf64_Ehdr header{};
  read(0, &header, sizeof header);
  std::vector<Elf64_Shdr> sections(header.e_shnum);
  read(header.e_shoff, sections.data(), sections.size() * sizeof(Elf64_Shdr));
  for (const Elf64_Shdr& section : sections) {
    if (&content(sections[header.e_shstrndx])[section.sh_name] == name) return content(section);
  }
  return "";
}

}  // namespace

Problem WithRecordedFlags(Problem problem) {
  const std::vector<std::string> commands =
      absl::StrSplit(ReadSection(".GCC.command.line"), '\0', absl::SkipEmpty());
  std::set<std::string> distinct;
  bool optimised = true;
  for (const std::string& command : commands) {
    // -march=native is on record with a flag for every feature that the CPU has or lacks.
    const bool native = absl::StrContains(command, " -mno-");
    std::vector<std::string> flags;
    std::string level = "-O0";
    for (const std::string& word : std::vector<std::string>(absl::StrSplit(command, ' '))) {
      if (word.starts_with("-O")) level = word;
      if (word.starts_with("-march=") || (word.starts_with("-m") && !native) ||
          (word.starts_with("-f") && !word.starts_with("-frecord-"))) {
        flags.push_back(word);
      }
    }
    optimised &= level != "-O0";
    flags.insert(flags.begin(), level);
    distinct.insert(absl::StrJoin(flags, " "));
  }
  for (Problem::Variant& variant : problem.variants) {
    if (!variant.toolchain.flags.empty()) continue;
    variant.toolchain.flags =
        distinct.empty() ? kNoFlagsOnRecord : absl::StrJoin(distinct, ", and ");
    variant.toolchain.optimised &= optimised;
  }
  return problem;
}

}  // namespace algorace
