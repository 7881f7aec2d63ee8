#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "algorace/check/problem.h"

namespace algorace {

// The part of Catalog that is not public.
struct CatalogAccess {
  static void Add(Catalog& catalog, Problem problem);

  // Throws Error with the valid names. No name selects all problems.
  static std::vector<const Problem*> Select(const Catalog& catalog,
                                            const std::vector<std::string>& names = {});
  static const Problem& Find(const Catalog& catalog, std::string_view name);
};

}  // namespace algorace
