#include "algorace/check/patterns.h"

#include <algorithm>
#include <array>

#include "algorace/base/names.h"

namespace algorace {
namespace {

// The position of one draw among the `count` that a random input of the same size takes.
struct Place {
  uint64_t index;
  uint64_t count;
  uint64_t bits;  // The random value that the draw would otherwise have.

  uint64_t forward() const { return std::min(index, count - 1); }
  uint64_t backward() const { return count - 1 - forward(); }
};

// The draw at `step` of an evenly rising sequence. Between and the standard distributions read a
// draw's high bits, and a cast reads the low ones. So both halves rise, and the low one stays
// within the range of an int.
uint64_t Ramp(uint64_t step, uint64_t steps) {
  const uint64_t half = ((2 * step + 1) << 31) / steps;
  return half << 32 | half >> 1;
}

// Picks a boundary value: zero, a power of two at which an integer type overflows, or a neighbour
// of one of those.
uint64_t Edge(uint64_t bits) {
  constexpr std::array<uint64_t, 8> kEdges = {
      0, 0, 1U << 7, 1U << 15, 1U << 31, 1ULL << 31 | 1ULL << 63, 1ULL << 32, 1ULL << 63};
  constexpr uint64_t kOffsets = 3;  // They are -1, 0 and +1.
  return kEdges[bits % kEdges.size()] + bits / kEdges.size() % kOffsets - 1;
}

struct DrawPattern {
  const char* name;
  uint64_t (*draw)(Place);
};

constexpr uint64_t kFewValues = 4;  // How many distinct draws the pattern "few" has.

constexpr std::array<DrawPattern, 10> kPatterns = {{
    {"least", [](Place) { return Random::min(); }},
    {"most", [](Place) { return Random::max(); }},
    {"rising", [](Place at) { return Ramp(at.forward(), at.count); }},
    {"falling", [](Place at) { return Ramp(at.backward(), at.count); }},
    {"organ-pipe",
     [](Place at) { return Ramp(2 * std::min(at.forward(), at.backward()), at.count); }},
    {"few", [](Place at) { return Ramp(at.bits % kFewValues, kFewValues) + at.bits % kFewValues; }},
    {"alternating", [](Place at) { return at.index % 2 * Random::max(); }},
    {"edges", [](Place at) { return Edge(at.bits); }},
    // These two give rising and falling values in a generator that reduces its draws with %.
    {"counting", [](Place at) { return at.index; }},
    {"countdown", [](Place at) { return at.backward(); }},
}};

constexpr const char* kAllPatterns = "all";

uint64_t Unchanged(uint64_t /*index*/, uint64_t bits) { return bits; }

// Runs the generator with each draw replaced by `choose(index, random bits)`, and records the
// draws.
Drawn Guided(const Problem& problem, size_t workload, uint64_t size, const Random& stream,
             const detail::Guide& choose) {
  // The input may keep a copy of the Random, so its guide lives as long.
  const auto kept = std::make_shared<std::pair<detail::Guide, Case>>();
  std::vector<uint64_t> draws;
  kept->first = [&](uint64_t index, uint64_t bits) {
    if (index == draws.size()) draws.push_back(choose(index, bits));
    return draws[index];
  };
  Random random(stream, &kept->first);
  kept->second = problem.workloads[PlainOf(problem, workload)].generate(size, random);
  kept->first = Unchanged;
  return {Case(kept, kept->second.get()), std::move(draws)};
}

}  // namespace

std::vector<size_t> WithPatterns(const Problem& problem, size_t workload) {
  std::vector<size_t> family = {workload};
  while (workload < problem.workloads.size() && family.size() <= kPatterns.size())
    family.push_back(family.back() + problem.workloads.size());
  return family;
}

std::vector<std::string> WorkloadNames(const Problem& problem) {
  std::vector<std::string> names = NamesOf(problem.workloads);
  for (const DrawPattern& pattern : kPatterns) {
    for (const Problem::Workload& plain : problem.workloads)
      names.push_back(plain.name + ":" + pattern.name);
  }
  return names;
}

std::vector<std::string> WorkloadsLike(const Problem& problem, std::string_view name) {
  return name.find(':') == name.npos ? NamesOf(problem.workloads) : WorkloadNames(problem);
}

size_t FindWorkload(const Problem& problem, std::string_view name) {
  return IndexOf(WorkloadsLike(problem, name), name, problem.name + " workload");
}

std::string PatternOf(const Problem& problem, size_t workload) {
  const size_t place = workload / problem.workloads.size();
  return place == 0 ? "" : kPatterns.at(place - 1).name;
}

std::vector<std::string> SkippableNames(const Problem& problem) {
  std::vector<std::string> names = NamesOf(kPatterns);
  names.insert(names.begin(), kAllPatterns);
  const std::vector<std::string> workloads = WorkloadNames(problem);
  names.insert(names.end(), workloads.begin() + std::ssize(problem.workloads), workloads.end());
  return names;
}

std::set<size_t> SkippedWorkloads(const Problem& problem, const std::vector<std::string>& names) {
  const std::vector<std::string> workloads = WorkloadNames(problem);
  std::set<size_t> skipped;
  for (size_t derived = problem.workloads.size(); derived < workloads.size(); ++derived) {
    for (const std::string& name : names) {
      if (name == kAllPatterns || name == workloads[derived] || name == PatternOf(problem, derived))
        skipped.insert(derived);
    }
  }
  return skipped;
}

Case MakeInput(const Problem& problem, size_t workload, uint64_t size, Random& random) {
  if (workload < problem.workloads.size())
    return problem.workloads[workload].generate(size, random);
  Case input = Trace(problem, workload, size, random).input;
  random = Random(random());
  return input;
}

Drawn Trace(const Problem& problem, size_t workload, uint64_t size, Random random) {
  Drawn drawn = Guided(problem, workload, size, random, Unchanged);
  const uint64_t count = drawn.draws.size();
  if (workload < problem.workloads.size() || count == 0) return drawn;
  const DrawPattern& pattern = kPatterns.at(workload / problem.workloads.size() - 1);
  constexpr uint64_t kMostDrawsFactor = 4;
  // Most ways to draw from a range use rejection sampling: they reject 0, and give their least
  // value for 1. So if the generator takes extra draws, it runs again without zeros. One that
  // rejects more than that gets random draws after kMostDrawsFactor times its usual number, so that
  // it does not hang.
  for (const uint64_t least : {0U, 1U}) {
    drawn = Guided(problem, workload, size, random, [&](uint64_t index, uint64_t bits) {
      return index < kMostDrawsFactor * count ? std::max(least, pattern.draw({index, count, bits}))
                                              : bits;
    });
    if (drawn.draws.size() <= count) break;
  }
  return drawn;
}

Drawn Replay(const Problem& problem, size_t workload, uint64_t size,
             const std::vector<uint64_t>& draws) {
  return Guided(problem, workload, size, Random(1), [&](uint64_t index, uint64_t bits) {
    return index < draws.size() ? draws[index] : bits;
  });
}

bool TakesDraws(const Problem& problem, size_t workload) {
  return !Replay(problem, workload, SmallSize(problem), {}).draws.empty();
}

}  // namespace algorace
