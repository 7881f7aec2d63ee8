#include "algorace/os/elf.h"

#include <fcntl.h>
#include <gelf.h>

#include <cstring>
#include <memory>
#include <vector>

#include "algorace/os/elfutils.h"
#include "algorace/os/files.h"

namespace algorace {
namespace {

struct ElfSection {
  std::string_view bytes() const {
    if (data == nullptr || data->d_buf == nullptr) return {};
    return {static_cast<const char*>(data->d_buf), data->d_size};
  }

  std::string name;
  GElf_Shdr header;
  Elf_Data* data;
};

// An open file. It has no sections if it is not an ELF file.
class ElfFile {
 public:
  explicit ElfFile(const std::string& path)
      : file_(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)) {
    [[maybe_unused]] static const unsigned kInitialised = ELFUTILS(elf_version)(EV_CURRENT);
    elf_.reset(ELFUTILS(elf_begin)(file_.get(), ELF_C_READ_MMAP, nullptr));
  }

  std::vector<ElfSection> Sections() const {
    std::vector<ElfSection> sections;
    size_t names = 0;
    if (ELFUTILS(elf_getshdrstrndx)(elf_.get(), &names) != 0) return sections;
    for (Elf_Scn* section = nullptr;
         (section = ELFUTILS(elf_nextscn)(elf_.get(), section)) != nullptr;) {
      GElf_Shdr header{};
      ELFUTILS(gelf_getshdr)(section, &header);
      sections.push_back(
          {String(names, header.sh_name), header, ELFUTILS(elf_getdata)(section, nullptr)});
    }
    return sections;
  }

  GElf_Ehdr Header() const {
    GElf_Ehdr header{};
    ELFUTILS(gelf_getehdr)(elf_.get(), &header);
    return header;
  }

  std::string String(size_t table, size_t offset) const {
    const char* text = ELFUTILS(elf_strptr)(elf_.get(), table, offset);
    return text == nullptr ? "" : text;
  }

 private:
  Descriptor file_;
  std::unique_ptr<Elf, decltype(&elf_end)> elf_{nullptr, ELFUTILS(elf_end)};
};

// The index of the unwinding tables survives stripping. After its header, it has a pair of 32-bit
// offsets for each function, the first of which is that of the function's start.
std::vector<uint64_t> UnwoundFunctions(const ElfSection& index) {
  constexpr size_t kHeaderBytes = 12;
  constexpr size_t kEntryBytes = 8;
  std::vector<uint64_t> starts;
  for (size_t at = kHeaderBytes; at + kEntryBytes <= index.bytes().size(); at += kEntryBytes) {
    int32_t offset = 0;
    std::memcpy(&offset, &index.bytes()[at], sizeof offset);
    starts.push_back(index.header.sh_addr + static_cast<uint64_t>(int64_t{offset}));
  }
  return starts;
}

}  // namespace

std::optional<Section> ReadSection(const std::string& path, std::string_view name) {
  const ElfFile file(path);
  for (const ElfSection& section : file.Sections()) {
    if (section.name == name)
      return Section{std::string(section.bytes()), section.header.sh_addralign};
  }
  return std::nullopt;
}

bool IsLinkedStatically(const std::string& path) {
  return ElfFile(path).Header().e_type != ET_NONE && !ReadSection(path, ".interp");
}

std::optional<uint64_t> FixedEntryAddress(const std::string& path) {
  const GElf_Ehdr header = ElfFile(path).Header();
  return header.e_type == ET_EXEC ? std::optional(header.e_entry) : std::nullopt;
}

FunctionTable::FunctionTable(const std::string& path) {
  const ElfFile file(path);
  for (const ElfSection& section : file.Sections()) {
    const GElf_Shdr& header = section.header;
    if ((header.sh_flags & SHF_EXECINSTR) != 0)
      starts_.try_emplace(header.sh_addr + header.sh_size);
    if (section.name == ".eh_frame_hdr") {
      for (const uint64_t start : UnwoundFunctions(section)) starts_.try_emplace(start);
    }
    if (header.sh_type != SHT_SYMTAB && header.sh_type != SHT_DYNSYM) continue;
    GElf_Sym symbol{};
    for (int i = 0; ELFUTILS(gelf_getsym)(section.data, i, &symbol) != nullptr; ++i) {
      if (GELF_ST_TYPE(symbol.st_info) != STT_FUNC || symbol.st_shndx == SHN_UNDEF) continue;
      // Of several names, such as free and __libc_free, the shortest is the familiar one.
      const std::string name = file.String(header.sh_link, symbol.st_name);
      std::string& known = starts_[symbol.st_value];
      if (known.empty() || name.size() < known.size()) known = name;
    }
  }
}

FunctionTable::Function FunctionTable::At(uint64_t address) const {
  const auto next = starts_.upper_bound(address);
  if (next == starts_.begin() || next == starts_.end()) return {address, address};
  return {std::prev(next)->first, next->first, std::prev(next)->second};
}

}  // namespace algorace
