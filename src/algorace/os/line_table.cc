#include "algorace/os/line_table.h"

#include <dwarf.h>
#include <elfutils/libdw.h>
#include <fcntl.h>

#include <memory>

#include "algorace/os/elfutils.h"
#include "algorace/os/files.h"

namespace algorace {
namespace {

using FramesByAddress = std::map<uint64_t, std::vector<Frame>>;

// An attribute of an entry, or of the declaration that it refers to.
std::string TextOf(Dwarf_Die& entry, unsigned name) {
  Dwarf_Attribute attribute{};
  const char* text =
      ELFUTILS(dwarf_formstring)(ELFUTILS(dwarf_attr_integrate)(&entry, name, &attribute));
  return text == nullptr ? "" : text;
}

uint64_t NumberOf(Dwarf_Die& entry, unsigned name) {
  Dwarf_Attribute attribute{};
  Dwarf_Word number = 0;
  ELFUTILS(dwarf_formudata)(ELFUTILS(dwarf_attr)(&entry, name, &attribute), &number);
  return number;
}

// Those of the addresses that lie in an entry's code. Code that the linker dropped starts at 0.
std::set<uint64_t> Within(Dwarf_Die& entry, const std::set<uint64_t>& addresses) {
  std::set<uint64_t> found;
  Dwarf_Addr base = 0;
  Dwarf_Addr start = 0;
  Dwarf_Addr end = 0;
  for (ptrdiff_t next = 0;
       (next = ELFUTILS(dwarf_ranges)(&entry, next, &base, &start, &end)) > 0;) {
    if (start > 0 && start < end)
      found.insert(addresses.lower_bound(start), addresses.lower_bound(end));
  }
  return found;
}

// The frames in one compilation unit.
class UnitFrames {
 public:
  UnitFrames(Dwarf_Die unit, const std::set<uint64_t>& addresses)
      : unit_(unit), addresses_(Within(unit_, addresses)) {}

  FramesByAddress Read() && {
    if (addresses_.empty()) return {};
    ELFUTILS(dwarf_getsrcfiles)(&unit_, &files_, nullptr);
    for (const uint64_t address : addresses_) frames_[address] = {{""}};
    AddInlinedCalls(unit_);
    for (auto& [address, frames] : frames_) {
      Dwarf_Line* line = ELFUTILS(dwarf_getsrc_die)(&unit_, address);
      int number = 0;
      ELFUTILS(dwarf_lineno)(line, &number);
      frames[0].file = FullPath(ELFUTILS(dwarf_linesrc)(line, nullptr, nullptr));
      frames[0].line = static_cast<uint64_t>(number);
    }
    return std::move(frames_);
  }

 private:
  // A call gives the place of the frame that makes it, and the name of a new innermost frame.
  void AddInlinedCalls(Dwarf_Die& parent) {
    Dwarf_Die entry{};
    for (int last = ELFUTILS(dwarf_child)(&parent, &entry); last == 0;
         last = ELFUTILS(dwarf_siblingof)(&entry, &entry)) {
      const bool is_call = ELFUTILS(dwarf_tag)(&entry) == DW_TAG_inlined_subroutine;
      for (const uint64_t address : is_call ? Within(entry, addresses_) : std::set<uint64_t>()) {
        std::vector<Frame>& frames = frames_[address];
        frames[0].file = FullPath(
            ELFUTILS(dwarf_filesrc)(files_, NumberOf(entry, DW_AT_call_file), nullptr, nullptr));
        frames[0].line = NumberOf(entry, DW_AT_call_line);
        const std::string mangled = TextOf(entry, DW_AT_linkage_name);
        frames.insert(frames.begin(), {mangled.empty() ? TextOf(entry, DW_AT_name) : mangled});
      }
      AddInlinedCalls(entry);
    }
  }

  // libdw puts the folder of the compilation before some files only.
  std::string FullPath(const char* file) {
    const std::filesystem::path folder = TextOf(unit_, DW_AT_comp_dir);
    if (file == nullptr) return "";
    return std::string_view(file).starts_with((folder / "").native()) ? file : folder / file;
  }

  Dwarf_Die unit_;
  std::set<uint64_t> addresses_;
  Dwarf_Files* files_ = nullptr;
  FramesByAddress frames_;
};

}  // namespace

FramesByAddress FramesAt(const std::string& path, const std::set<uint64_t>& addresses) {
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  const std::unique_ptr<Dwarf, decltype(&dwarf_end)> dwarf(
      ELFUTILS(dwarf_begin)(file.get(), DWARF_C_READ), ELFUTILS(dwarf_end));
  FramesByAddress frames;
  Dwarf_CU* unit = nullptr;
  Dwarf_Die root{};
  while (ELFUTILS(dwarf_get_units)(dwarf.get(), unit, &unit, nullptr, nullptr, &root, nullptr) == 0)
    frames.merge(UnitFrames(root, addresses).Read());
  return frames;
}

}  // namespace algorace
