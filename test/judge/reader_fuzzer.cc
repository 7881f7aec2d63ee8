// For libFuzzer: the vector path has to say exactly what the general path says, wherever the
// buffer's edges fall and on every SIMD target. See scripts/fuzz.
#include <cstdlib>

#include "algorace/base/simd.h"
#include "algorace/judge/catalog.h"
#include "transcript.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  static const algorace::Catalog kCatalog = algorace::BuiltInCatalog();
  static const std::vector<std::string> kTargets = algorace::SupportedTargets();
  const char* name = std::getenv("PROBLEM");
  const algorace::Problem& problem =
      algorace::CatalogAccess::Find(kCatalog, name != nullptr ? name : "");

  const std::string_view text(reinterpret_cast<const char*>(data), size);
  const size_t hash = std::hash<std::string_view>()(text);
  algorace::PinTarget(kTargets[hash % kTargets.size()]);
  const std::string general = algorace::Transcript(problem, text, false, 2048);
  if (algorace::Transcript(problem, text, true, 2048) != general ||
      algorace::Transcript(problem, text, true, 4 + (hash >> 8) % 200, 1 + (hash >> 24) % 200) !=
          general) {
    std::abort();
  }
  return 0;
}
