// Tells whether the two sides of a gate ran and read exactly the same bytes, and listed the same
// folders. Nothing can then have got slower, and the gate need not time them. In any doubt, they
// count as different.
//
//   SameInputs same(base, head);
//   if (same.Hold(base_run.observed, head_run.observed)) Pass();
#pragma once

#include <filesystem>

#include "algorace/git/build.h"

namespace algorace {

class SameInputs {
 public:
  // The builds outlive it.
  SameInputs(const Build& base, const Build& head);

  // Whether the sides' suites are the same bytes. If not, no run needs to be looked at.
  bool Possible() const;

  // Whether that holds for one traced run of each side. It looks at the files as they are now,
  // since an earlier subject may have written them.
  bool Hold(const Observed& base, const Observed& head) const;

 private:
  using Path = std::filesystem::path;

  // The path that HEAD uses in place of one that only BASE does.
  Path InHead(const Path& path) const;

  const Build& base_;
  const Build& head_;
  // Those of the sides' trees or, for lone executables, the folders that hold them.
  Path base_top_;
  Path head_top_;
};

}  // namespace algorace
