#include "algorace/os/elf.h"

#include <fcntl.h>
#include <gelf.h>

#include <memory>

#include "algorace/os/files.h"

namespace algorace {

std::optional<Section> ReadSection(const std::string& path, std::string_view name) {
  [[maybe_unused]] static const unsigned kInitialised = elf_version(EV_CURRENT);
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  const std::unique_ptr<Elf, decltype(&elf_end)> elf(
      elf_begin(file.get(), ELF_C_READ_MMAP, nullptr), elf_end);
  size_t names = 0;
  if (elf_getshdrstrndx(elf.get(), &names) != 0) return std::nullopt;
  for (Elf_Scn* section = nullptr; (section = elf_nextscn(elf.get(), section)) != nullptr;) {
    GElf_Shdr header{};
    gelf_getshdr(section, &header);
    const char* its_name = elf_strptr(elf.get(), names, header.sh_name);
    if (its_name == nullptr || its_name != name) continue;
    const Elf_Data* data = elf_rawdata(section, nullptr);
    if (data == nullptr || data->d_buf == nullptr) return Section{"", header.sh_addralign};
    return Section{{static_cast<const char*>(data->d_buf), data->d_size}, header.sh_addralign};
  }
  return std::nullopt;
}

}  // namespace algorace
