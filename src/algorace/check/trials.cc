#include "algorace/check/trials.h"

#include <algorithm>
#include <set>
#include <utility>

#include "absl/strings/str_cat.h"
#include "algorace/core/random.h"
#include "algorace/judge/simpler.h"

namespace algorace {

Trial WorkloadTrial(const Problem& problem, size_t workload, uint64_t size, size_t count,
                    Limits limits, Random& random) {
  Trial trial{absl::StrCat(problem.workloads()[workload].name, "-", size), {}};
  while (trial.cases.size() < count) {
    trial.cases.push_back(problem.Generate(workload, size, limits, random));
  }
  return trial;
}

std::vector<Trial> ThoroughTrials(const Problem& problem, uint64_t seed) {
  const ProblemInfo& info = problem.info();
  std::vector<Trial> trials = {{"small", problem.SmallCases(Limits::kAlgorace)},
                               {"edge", problem.EdgeCases(Limits::kAlgorace)}};
  std::set<uint64_t> sizes(info.all_sizes.begin(), info.all_sizes.end());
  for (uint64_t power = 1; power <= 1024; power *= 2) sizes.insert({power - 1, power, power + 1});
  Random random(seed);
  for (const uint64_t size : sizes) {
    if (!info.sizes.algorace.Contains(size)) continue;
    for (size_t workload = 0; workload < problem.workloads().size(); ++workload) {
      const size_t items =
          problem.Items(problem.Generate(workload, size, Limits::kAlgorace, random));
      // Many cases cost little where they are short and past the reference's reach.
      const bool many = workload == 0 && size >= info.sizes.judge.most;
      const size_t count = std::clamp<size_t>(1000 / items, 1, many ? 1000 : 5);
      trials.push_back(WorkloadTrial(problem, workload, size, count, Limits::kAlgorace, random));
    }
  }
  return trials;
}

std::vector<Trial> JudgeTrials(const Problem& problem, uint64_t seed) {
  Cases edges = problem.EdgeCases(Limits::kJudge);
  edges.resize(std::min<size_t>(edges.size(), 70));
  std::vector<Trial> trials = {{"edge", std::move(edges)}};

  Random random(seed);
  const Range range = problem.info().sizes.judge;
  for (const uint64_t size : {range.most, range.least + 8, range.least}) {
    for (size_t workload = 0; workload < problem.workloads().size(); ++workload) {
      const size_t count = size == range.most ? 15 : size == range.least ? 1 : 4;
      trials.push_back(WorkloadTrial(problem, workload, size, count, Limits::kJudge, random));
    }
  }

  const Cases small = problem.SmallCases(Limits::kJudge);
  Cases& drawn = trials.emplace_back(Trial{"small", {}}).cases;
  while (drawn.size() < 30) drawn.push_back(small[random.Between(0, small.size() - 1)]);

  // Every case may cost the start of an interpreter.
  std::set<std::string> seen;
  for (Trial& trial : trials) {
    std::erase_if(trial.cases, [&](const Case& input) {
      return !seen.insert(problem.Text({&input, 1})).second;
    });
  }
  return trials;
}

Cases Shrink(const Problem& problem, Limits limits, Cases cases,
             const std::function<bool(const Cases&)>& fails) {
  const auto adopt = [&](const Cases& candidate) {
    if (!fails(candidate)) return false;
    cases = candidate;
    return true;
  };
  const auto simplify = [&] {
    for (size_t i = 0; i < cases.size(); ++i) {
      Cases candidate = cases;
      for (Case& smaller : problem.Smaller(cases[i], limits)) {
        candidate[i] = std::move(smaller);
        if (adopt(candidate)) return true;
      }
    }
    return false;
  };
  while (std::ranges::any_of(ShorterLists(cases, 1), adopt) || simplify()) {
  }
  return cases;
}

}  // namespace algorace
