#include <memory>

#include "algorace/algorace.h"
#include "algorace/problems/digits/definition.h"
#include "algorace/problems/painting/definition.h"
#include "algorace/problems/prizes/definition.h"

namespace algorace {

Catalog BuiltInCatalog() {
  Catalog catalog;
  CatalogAccess::Add(catalog, std::make_shared<Defined<painting::Painting>>());
  CatalogAccess::Add(catalog, std::make_shared<Defined<prizes::Prizes>>());
  CatalogAccess::Add(catalog, std::make_shared<Defined<digits::Digits>>());
  return catalog;
}

}  // namespace algorace
