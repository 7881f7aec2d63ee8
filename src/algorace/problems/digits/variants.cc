#include <bit>

#include "algorace/problems/digits/definition.h"

namespace algorace::digits {
namespace {

double Places(const uint64_t& rooms) {
  return 1 + 0.3 * static_cast<double>(std::bit_width(rooms));
}

double PerDigitSpelt(const uint64_t& rooms) { return static_cast<double>(rooms) * Places(rooms); }

double TenPerPlace(const uint64_t& rooms) { return 10 * Places(rooms); }

}  // namespace

ProblemInfo Digits::Info() {
  return {.name = "digits",
          .summary = "plastic digits for room numbers",
          .item = "query",
          .baseline = "per-position",
          .fastest = "table",
          .sizes = kRooms,
          .quick_sizes = {1000, kRooms.judge.most},
          .all_sizes = {1, 1000, 1'000'000, kRooms.judge.most, kMostRooms},
          .takes_separators = false,
          .judge_gives_many_cases = false};
}

std::vector<Variant> Digits::Variants() {
  return {
      {"enumeration", "spell out 1..N", "O(N log N)", "O(1)", Enumeration, PerDigitSpelt},
      {"per-position", "ten counts per position from its high, current and low parts",
       "O(10 log N)", "O(1)", PerPosition, TenPerPlace},
      {"closed-form", "one common term, one pass and a suffix sum", "O(10 + log N)", "O(1)",
       ClosedForm, Places},
      {"table", "three places per step from a prefix-count table, in SIMD", "O(log N / 3)", "O(1)",
       Table, Places},
  };
}

}  // namespace algorace::digits
