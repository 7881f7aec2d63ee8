#include <algorace/algorace.h>
#include <algorace/problems/digits/digits.h>

#include <cmath>

namespace {

using algorace::digits::Counts;

// Rooms 1..N are whole decades and one that is cut short. Their last digits are easy to count,
// and what comes before those is the same problem for N / 10 - 1, ten times over.
Counts Recursive(const uint64_t& rooms) {
  const uint64_t decades = rooms / 10;
  Counts counts = decades > 0 ? Recursive(decades - 1) : Counts{};
  for (uint64_t digit = 0; digit < 10; ++digit) {
    counts[digit] = 10 * counts[digit] + decades + (digit <= rooms % 10 ? 1 : 0);
  }
  for (uint64_t rest = decades; rest > 0; rest /= 10) counts[rest % 10] += rooms % 10 + 1;
  --counts[0];  // There is no room 0.
  return counts;
}

double Steps(const uint64_t& rooms) {
  const double places = std::log10(static_cast<double>(rooms) + 10);
  return places * (10 + places);
}

}  // namespace

int main(int argc, char** argv) {
  algorace::Catalog catalog = algorace::BuiltInCatalog();
  catalog.AddVariant("digits", algorace::digits::Variant{.name = "recursive",
                                                         .summary = "one decade at a time",
                                                         .time = "O(log² N)",
                                                         .space = "O(log N)",
                                                         .solve = Recursive,
                                                         .steps = Steps});
#ifdef SUITES
  return algorace::RunBenchmarks(catalog, argc, argv);
#else
  return algorace::RunCommandLine(catalog, argc, argv);
#endif
}
