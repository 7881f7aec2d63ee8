#include "algorace/base/names.h"

#include <algorithm>

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "algorace/algorace.h"
#include "algorace/base/quote.h"

namespace algorace {

size_t IndexOf(const std::vector<std::string>& names, std::string_view name,
               std::string_view kind) {
  const auto found = std::ranges::find(names, name);
  if (found != names.end()) return static_cast<size_t>(found - names.begin());
  throw Error(absl::StrFormat("unknown %s %s; expected one of %s", kind, Quote(name),
                              absl::StrJoin(names, ", ")));
}

}  // namespace algorace
