// Refuses a gate in which a side uses code from outside its own folder in place of its own. Both
// sides would then time the same code, and any slowdown would pass.
//
// The check goes by the files that a side was seen to use. An outside file is refused if
//   - it is a copy, in the checkout or in the other side's folder, of a file that the change
//   alters;
//   - both sides use it, and the later of the two builds changed it; or
//   - the side has its own version of it, and never used that.
// So is a run that uses no file of its side at all. A script, a data file or a dependency that the
// change does not touch may be shared.
//
//   const OutsideCheck check(base, head);
//   check.CheckRun("BM_Parse", {base_run.observed.files, head_run.observed.files});
#pragma once

#include <array>
#include <filesystem>
#include <map>
#include <set>
#include <string>

#include "algorace/git/build.h"

namespace algorace {

class OutsideCheck {
 public:
  // The builds outlive it. Throws Error if one of them was built from outside copies of its
  // sources.
  OutsideCheck(const Build& base, const Build& head);

  // Throws Error, with the file, if a run of the subject that is called `label` broke a rule.
  void CheckRun(const std::string& label, const std::array<FileUses, 2>& used) const;

 private:
  bool IsOwn(size_t side, const std::filesystem::path& file) const;
  // Whether the file at this path, relative to a side's root, differs between the sides.
  bool Differs(const std::filesystem::path& in_tree) const;
  bool IsAVersionOf(const std::filesystem::path& file, const std::filesystem::path& in_tree) const;
  // The side's own files that have one of the names by which an outside file was reached.
  std::set<std::filesystem::path> Namesakes(size_t side, const FileUse& use) const;

  // These apply the three rules at the top of this file, in order. Each returns the reason to
  // refuse the outside file, as the end of a sentence, or an empty string.
  std::string WhyACopy(size_t side, const std::filesystem::path& file) const;
  std::string WhyOverwritten(const std::filesystem::path& file) const;
  std::string WhyANamesake(size_t side, const std::filesystem::path& file, const FileUses& used,
                           bool by_build) const;

  std::array<const Build*, 2> builds_;
  // Each side's files, by name.
  std::array<std::multimap<std::string, std::filesystem::path>, 2> own_files_;
};

}  // namespace algorace
