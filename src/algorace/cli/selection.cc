#include "algorace/cli/selection.h"

#include <algorithm>

#include "algorace/base/names.h"

namespace algorace::cli {
namespace {

Selection Spread(const std::vector<const Problem*>& problems,
                 const std::vector<std::string>& wanted, auto list, const char* kind) {
  std::vector<std::string> known;
  Selection selection;
  for (const Problem* problem : problems) {
    std::vector<size_t>& positions = selection.emplace_back();
    const std::vector<std::string> names = NamesOf((problem->*list)());
    for (size_t i = 0; i < names.size(); ++i) {
      if (wanted.empty() || std::ranges::count(wanted, names[i]) > 0) positions.push_back(i);
      if (std::ranges::count(known, names[i]) == 0) known.push_back(names[i]);
    }
  }
  for (const std::string& name : wanted) IndexOf(known, name, kind);
  return selection;
}

}  // namespace

Selection SelectVariants(const std::vector<const Problem*>& problems,
                         const std::vector<std::string>& wanted) {
  return Spread(problems, wanted, &Problem::variants, "variant");
}

Selection SelectWorkloads(const std::vector<const Problem*>& problems,
                          const std::vector<std::string>& wanted) {
  return Spread(problems, wanted, &Problem::workloads, "workload");
}

void RequireOneProblem(const std::vector<std::string>& names) {
  if (names.size() == 1) return;
  throw Error("--program needs exactly one PROBLEM, as in: digits --program ./solution");
}

}  // namespace algorace::cli
