#include <algorithm>
#include <iterator>

#include "absl/strings/str_format.h"
#include "algorace/algorace.h"
#include "algorace/gate/gate.h"

namespace algorace {

std::vector<std::string> SelectShard(const std::set<std::string>& base,
                                     const std::set<std::string>& head, const GateRules& rules) {
  std::vector<std::string> all;
  std::ranges::set_union(base, head, std::back_inserter(all));
  if (all.size() == base.size() + head.size()) {
    throw Error(absl::StrFormat("no benchmark in common: BASE has %d and HEAD has %d%s",
                                base.size(), head.size(),
                                rules.filter.empty() ? "" : " that match --filter"));
  }
  if (rules.shard > all.size()) {
    throw Error(absl::StrFormat("shard %d is empty: there are only %d benchmarks", rules.shard,
                                all.size()));
  }
  std::vector<std::string> selected;
  for (size_t i = rules.shard - 1; i < all.size(); i += rules.shards) selected.push_back(all[i]);
  return selected;
}

}  // namespace algorace
