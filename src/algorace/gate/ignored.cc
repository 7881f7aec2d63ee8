#include "algorace/gate/ignored.h"

#include <set>

#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "algorace/base/quote.h"

namespace algorace {

std::string AdviseOnIgnoredFiles(const Build& build, const std::string& text) {
  namespace fs = std::filesystem;
  const Git& git = build.record->git;
  std::set<std::string> ignored;
  // The second pass splits only at quotes, which finds a quoted name that has spaces in it.
  for (const char* separators : {" \t\n\"'\\:;,=<>|&()", "\"'"}) {
    for (const absl::string_view word : absl::StrSplit(text, absl::ByAnyChar(separators))) {
      const fs::path own = (build.folder / std::string(word)).lexically_normal();
      const fs::path in_tree = own.lexically_relative(build.top);
      std::error_code no_name;
      if (IsWithin(own, build.top) && !exists(own, no_name) &&
          is_regular_file(git.tree / in_tree, no_name) &&
          git.Try({"check-ignore", "--quiet", "--", in_tree}))
        ignored.insert(in_tree);
    }
  }
  if (ignored.empty()) return "";
  return "Git ignores " + Printable(absl::StrJoin(ignored, ", "), 200) +
         ", so the sides lack it. Have the build make it, or give its absolute path if both sides "
         "may share it.";
}

}  // namespace algorace
