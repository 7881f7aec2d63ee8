// Reads the compiler flags that are recorded in this executable. See algorace/check/problem.h.
#include <set>

#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "algorace/check/problem.h"
#include "algorace/os/elf.h"

namespace algorace {

Problem WithRecordedFlags(Problem problem) {
  const Section record = ReadSection("/proc/self/exe", ".GCC.command.line").value_or(Section{});
  const std::vector<std::string> commands = absl::StrSplit(record.bytes, '\0', absl::SkipEmpty());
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
    variant.toolchain.flags = absl::StrJoin(distinct, ", and ");
    variant.toolchain.optimised &= optimised;
  }
  return problem;
}

}  // namespace algorace
