#include "algorace/why/profiler.h"

#include <algorithm>

#include "algorace/base/decimal.h"
#include "algorace/subjects/count/callgrind.h"
#include "algorace/why/charge.h"
#include "algorace/why/hot_code.h"

namespace algorace {
namespace {

// How long to sample a side. It takes longer without the fine clock; see sampler.h.
constexpr double kFineSampledSeconds = 0.25;
constexpr double kCoarseSampledSeconds = 1;
constexpr double kLeastSamples = 50;
// The kernel's time is put down to page faults if there is one for this much of it or less.
constexpr double kMostSecondsPerFault = 2e-5;

double Stored(double amount) { return RoundToSignificant(amount, 5); }

// Takes a round, and turns any error or failure into the side's `uncountable`.
Samples TakeOrExcuse(Subject& subject, const Round& round) {
  Samples samples;
  try {
    samples = subject.Take(round);
  } catch (const Stopped&) {
    throw;
  } catch (const Error& error) {
    for (const size_t side : round.order) samples[side].uncountable = error.what();
  }
  for (const size_t side : round.order) {
    Sample& sample = samples[side];
    if (sample.failure) sample.uncountable = "it " + Summary(sample.failure);
  }
  return samples;
}

void AddCounts(const Sample& sample, Profiled& side) {
  side.uncountable = sample.uncountable;
  if (!sample.amounts.contains(Metric::kInstructions)) {
    if (side.uncountable.empty()) side.uncountable = "a run failed under Valgrind";
    side.profile.missing.push_back("There are no counts: " + side.uncountable + ".");
    return;
  }
  const auto count = [&](Metric metric) { return Stored(sample.amounts.at(metric)); };
  side.profile.counts = {count(Metric::kInstructions), count(Metric::kBranchMisses),
                         count(Metric::kCacheMisses), count(Metric::kOuterCacheMisses),
                         count(Metric::kAllocations)};
  side.iterations = sample.amounts.at(Metric::kIterations);
  side.counted = sample.graph;
}

void AddSamples(const Sample& sample, Profiled& side) {
  if (Total(sample.graph.costs) >= kLeastSamples) side.sampled = sample.graph;
  if (!sample.amounts.contains(Metric::kWaitingShare)) {
    side.profile.missing.push_back(
        "Its time could not be sampled: " +
        (sample.uncountable.empty()
             ? "the program is linked statically, or is stripped of Google Benchmark's symbols"
             : sample.uncountable) +
        ".");
    return;
  }
  const double waiting = sample.amounts.at(Metric::kWaitingShare);
  const double kernel = sample.amounts.at(Metric::kSystemShare);
  const bool faults = kernel <= kMostSecondsPerFault * sample.amounts.at(Metric::kPageFaultRate);
  // The allocator's own system calls are in both of these shares, so they are not added up.
  const double allocator = AllocatorShare(side.sampled, side.symbols);
  const double allocation = faults ? kernel + (1 - kernel) * allocator : allocator;
  const double system = faults ? 0 : std::min(kernel, 1 - allocator);
  side.profile.shares = {Stored((1 - waiting) * allocation), Stored((1 - waiting) * system),
                         Stored(waiting)};
}

void AddHotCode(Profiled& side) {
  Profile& profile = side.profile;
  profile.by_time = !side.sampled.costs.empty();
  if (!profile.by_time && side.counted.costs.empty()) return;
  HotCode code(profile.by_time ? side.sampled : side.counted, side.symbols);
  try {
    if (profile.by_time) code.CorrectSkid();
    profile.loop = code.Loop();
  } catch (const Stopped&) {
    throw;
  } catch (const Error& error) {
    profile.missing.push_back(std::string("There is no assembly: ") + error.what() + ".");
  }
  if (profile.by_time) side.sampled = code.graph();
  profile.lines = code.Lines();
  if (code.LacksLines()) {
    profile.missing.emplace_back(
        "There are no source lines: the program was built without -g or -g1, or its source is not "
        "where it was.");
  }
}

}  // namespace

std::map<size_t, Profiled> ProfileSides(Subject& subject, const SampleTable& table,
                                        const std::vector<size_t>& sides,
                                        const ProfileRules& rules) {
  const auto is_parallel = [&](size_t side) {
    return table[side].MedianOf(Metric::kParallelCpuTime).value_or(0) > 0;
  };
  const bool fine = rules.fine_clock;
  Round round = {{Stage::kProfiled, fine ? kFineSampledSeconds : kCoarseSampledSeconds, false,
                  fine ? Sharing::kInTurn : Sharing::kAnyCore},
                 sides,
                 -1,
                 rules.deadline};
  Samples sampled = TakeOrExcuse(subject, round);
  round.counted = true;
  round.sharing = Needs(table);
  const bool has_valgrind = HasValgrind();
  Samples counted = has_valgrind ? TakeOrExcuse(subject, round) : Samples();

  std::map<size_t, Profiled> profiled;
  for (const size_t index : sides) {
    const auto root = rules.roots.find(index);
    Profiled side = {
        Symbols(root == rules.roots.end() ? std::filesystem::current_path() : root->second)};
    if (!has_valgrind)
      counted[index].uncountable = "Valgrind is not installed (apt install valgrind)";
    side.profile.parallel = is_parallel(index);
    AddCounts(counted[index], side);
    AddSamples(sampled[index], side);
    AddHotCode(side);
    profiled.emplace(index, std::move(side));
  }
  return profiled;
}

}  // namespace algorace
