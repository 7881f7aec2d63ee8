#include "algorace/base/tokens.h"
#include "algorace/judge/simpler.h"
#include "algorace/problems/painting/definition.h"

namespace algorace::painting {
namespace {

// The other reading of the statement, in which only an unpainted segment stops a run. A painted
// segment then has no effect at all, so each bucket sees just what the earlier ones left.
Kilograms StoppingOnlyAtUnpainted(Street street) {
  Kilograms used{};
  for (size_t bucket = 0; bucket < kBuckets; ++bucket) {
    Street left;
    bool running = false;
    for (const uint8_t mark : street) {
      running = mark == StartMark(bucket) || (running && mark != StopMark(bucket));
      if (!running) left.push_back(mark);
    }
    used[bucket] = street.size() - left.size();
    street = left;
  }
  return used;
}

}  // namespace

// Every street of up to kLongest segments that the limits allow.
std::vector<Street> SmallCases(Limits limits) {
  constexpr size_t kLongest = 5;
  std::vector<Street> streets = {{}};
  for (size_t i = 0; streets[i].size() < kLongest; ++i) {
    for (uint8_t mark = 0; mark < 10; ++mark)
      streets.emplace_back(Street(streets[i])).push_back(mark);
  }
  std::erase_if(streets,
                [&](const Street& street) { return street.size() < kSegments[limits].least; });
  return streets;
}

std::vector<Street> EdgeCases(Limits /*limits*/) {
  std::vector<Street> streets = {{7, 2, 9, 3, 7, 6, 7, 4, 8, 1, 5}, {9, 7, 5, 3, 1}, {3, 1, 4, 2}};
  for (uint8_t mark = 0; mark < 10; ++mark) streets.emplace_back(kSegments.judge.most, mark);
  // One run that starts and stops around the edges of 64-segment blocks.
  for (size_t bucket = 0; bucket < kBuckets; ++bucket) {
    for (const size_t start : {0U, 62U, 63U, 64U}) {
      for (const size_t length : {1U, 2U, 63U, 64U, 65U, 128U, 256U}) {
        Street& street = streets.emplace_back(start + length + 2, StopMark(bucket + 1));
        street[start] = StartMark(bucket);
        street[start + length] = StopMark(bucket);
      }
    }
  }
  return streets;
}

std::vector<Street> Smaller(const Street& street, Limits limits) {
  constexpr size_t kMostSegmentsToZero = 256;  // A longer street is only shortened.
  std::vector<Street> streets = ShorterLists(street, kSegments[limits].least);
  for (size_t segment = 0; street.size() <= kMostSegmentsToZero && segment < street.size();
       ++segment) {
    if (street[segment] != 0) streets.emplace_back(street)[segment] = 0;
  }
  return streets;
}

std::string Diagnose(const Street& street, std::string_view answer) {
  const Kilograms misread = StoppingOnlyAtUnpainted(street);
  if (!SameTokens(answer, Written([&](Writer& writer) { WriteAnswer(misread, writer); })))
    return "";
  return "This answer follows the other reading of the stop rule. A segment marked (k + 1) mod 10 "
         "stops bucket k even if it is already painted.";
}

}  // namespace algorace::painting
