#include "algorace/core/problem.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_format.h"
#include "algorace/base/names.h"
#include "algorace/base/quote.h"
#include "algorace/core/pool.h"
#include "algorace/judge/reader.h"

namespace algorace {

size_t Problem::FindVariant(std::string_view name) const {
  return IndexOf(NamesOf(variants_), name, info_.name + " variant");
}

size_t Problem::FindWorkload(std::string_view name) const {
  return IndexOf(NamesOf(workloads_), name, info_.name + " workload");
}

void Problem::CheckSize(uint64_t size, Limits limits) const {
  const Range sizes = info_.sizes[limits];
  if (sizes.Contains(size)) return;
  throw Error(absl::StrFormat("size %d is outside %s limits for %s: %d to %d", size,
                              limits == Limits::kJudge ? "the original judge's" : "the", info_.name,
                              sizes.least, sizes.most));
}

std::string Problem::Solve(size_t variant, const Source& input, const std::string& input_name,
                           const Sink& output, double cap) const {
  Reader reader(input, input_name, {.separators = info_.takes_separators});
  return Stream(variant, reader, output, cap);
}

void Problem::AddInfo(VariantInfo variant) {
  const std::string& name = variant.name;
  const std::string refusal = "cannot add the variant " + Quote(name) + " to " + info_.name;
  if (name.empty() || name.find_first_of(" /") != std::string::npos || Printable(name) != name) {
    throw Error(refusal + ": a name is printable text without blanks or slashes");
  }
  const bool reserved = name.starts_with("solve-") || name == kEmptyLoop;  // By the suites.
  if (reserved || std::ranges::count(variants_, name, &VariantInfo::name) > 0) {
    throw Error(refusal + ": the name is taken");
  }
  variants_.push_back(std::move(variant));
}

std::string Problem::OverCapCause(size_t variant, const Case& input, double cap) const {
  return absl::StrFormat("this case needs about %.1e steps of %s, past the work cap of %.0e; %s",
                         Steps(variant, input), variants_[variant].name, cap,
                         "--variant " + info_.fastest + " can answer it");
}

}  // namespace algorace
