#include "algorace/judge/batches.h"

#include <algorithm>
#include <set>
#include <utility>

#include "absl/strings/str_cat.h"
#include "algorace/base/names.h"
#include "algorace/check/greedy.h"
#include "algorace/check/patterns.h"
#include "algorace/judge/simpler.h"

namespace algorace {

namespace {

// The cases of the fixed list `name` whose size is in `sizes`.
Cases Fixed(const detail::Judge& judge, Range sizes, std::string_view name) {
  const auto& lists = judge.original.fixed;
  Cases cases = lists[IndexOf(NamesOf(lists), name, "list of cases")].make();
  std::erase_if(cases, [&](const Case& input) { return !sizes.Contains(judge.size(input)); });
  return cases;
}

}  // namespace

Batch WorkloadBatch(const Problem& original, size_t workload, uint64_t size, size_t count,
                    Random& random) {
  Batch batch{absl::StrCat(WorkloadNames(original)[workload], "-", size), {}};
  while (batch.cases.size() < count) {
    batch.cases.push_back(MakeInput(original, workload, size, random));
  }
  return batch;
}

std::vector<Batch> JudgeBatches(const detail::Judge& judge, Range range, uint64_t seed) {
  constexpr size_t kMostEdgeCases = 70;
  constexpr size_t kSmallCasesDrawn = 30;
  // Each workload gives cases of the largest size, of a short size, and one of the least size.
  constexpr size_t kLargestCases = 15;
  constexpr size_t kShortCases = 4;
  constexpr uint64_t kShortAboveLeast = 8;

  const Problem& original = judge.original;
  Cases edges = Fixed(judge, range, "edge");
  edges.resize(std::min<size_t>(edges.size(), kMostEdgeCases));
  std::vector<Batch> batches = {{"edge", std::move(edges)}};

  Random random(seed);
  for (const uint64_t size :
       {range.most, std::min(range.least + kShortAboveLeast, range.most), range.least}) {
    for (size_t workload = 0; workload < original.workloads.size(); ++workload) {
      const size_t count = size == range.most    ? kLargestCases
                           : size == range.least ? 1
                                                 : kShortCases;
      batches.push_back(WorkloadBatch(original, workload, size, count, random));
    }
  }

  const Cases small = Fixed(judge, range, "small");
  Cases& drawn = batches.emplace_back(Batch{"small", {}}).cases;
  while (drawn.size() < kSmallCasesDrawn && !small.empty())
    drawn.push_back(small[random.Between(0, small.size() - 1)]);

  // Drop duplicates, since every case may cost the start of an interpreter.
  std::set<std::string> seen;
  for (Batch& batch : batches) {
    std::erase_if(batch.cases, [&](const Case& input) {
      return !range.Contains(judge.size(input)) || !seen.insert(original.show_input(input)).second;
    });
  }
  return batches;
}

Cases Shrink(const Problem& original, Cases cases, const std::function<bool(const Cases&)>& fails) {
  const auto simpler = [&](const Cases& all) {
    std::vector<Cases> candidates = ShorterLists(all, 1);
    for (size_t i = 0; i < all.size(); ++i) {
      for (Case& smaller : original.shrink(all[i]))
        candidates.emplace_back(all)[i] = std::move(smaller);
    }
    return candidates;
  };
  return ShrinkGreedily(std::move(cases), simpler, fails);
}

}  // namespace algorace
