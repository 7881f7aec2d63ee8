#include "algorace/rank/growth.h"

#include "absl/strings/str_format.h"
#include "algorace/base/decimal.h"
#include "algorace/base/quote.h"
#include "algorace/growth/bounds.h"
#include "algorace/os/parallel.h"
#include "algorace/os/resources.h"
#include "algorace/os/terminal.h"
#include "algorace/subjects/count/callgrind.h"

namespace algorace {
namespace {

// Counting aims for at least this size, even if the race stops at a smaller one.
constexpr uint64_t kLeastTop = 1 << 16;

// One variant on one workload.
struct Task {
  const GrowthTarget* grower;
  GrowthJob job;
  Growth growth{};
  std::vector<std::string> warnings{};
  std::optional<Counterexample> fault{};
};

// Returns the pattern that grows fastest, if it grows faster than the plain workload, `all[0]`.
std::optional<Series> WorstOf(const std::vector<Series>& all) {
  // Where an order is unclear, a pattern is worse if it costs this many times as much.
  constexpr double kLeastWorseFactor = 4;
  // An unclear order is ranked by its last slope, less this much.
  constexpr double kUnclearPowerDiscount = 0.2;
  const std::optional<Order> usual = NearestOrder(all[0]);
  std::map<std::pair<Order, double>, const Series*> worse;
  for (const Series& series : std::span(all).subspan(1)) {
    const size_t last = series.sizes.size() - 1;
    const double factor = series.amounts[last] / all[0].amounts[last];
    const std::optional<Order> order = NearestOrder(series);
    if (order && usual ? order <= usual : factor < kLeastWorseFactor) continue;
    const Order rank = order.value_or(Order{Slope(series, last - 2, last) - kUnclearPowerDiscount});
    const double constant = series.amounts[last] / rank.At(static_cast<double>(series.sizes[last]));
    // Among nearly equal patterns the first is kept, since the first patterns are the simplest.
    worse.try_emplace({rank, RoundToSignificant(constant, 1)}, &series);
  }
  return worse.empty() ? std::nullopt : std::optional(*worse.rbegin()->second);
}

// Tries a failing input again without Valgrind, which may have caused the failure: it is slower,
// and lacks some instructions.
std::optional<Counterexample> FaultWithoutValgrind(const Task& task, const Origin& origin) {
  const Worker& worker = *task.grower->worker;
  const GrowthJob job = {task.job.variant, {origin.source}, {origin.size}, task.job.seed};
  const std::optional<Counterexample> fault = worker.CountGrowth(job).fault;
  if (!fault || fault->variant == kNoIndex) return std::nullopt;
  return worker.Explain(*fault, job.seed);
}

// Counts instructions at each size. A fault that occurs only under Valgrind ends that one series at
// that size, with a warning.
void CountInstructions(Task& task) {
  const Callgrind callgrind(Callgrind::kEvenCosts);
  const Worker worker = task.grower->worker->CountingInstructions(callgrind);
  GrowthJob& job = task.job;
  job.dumps = callgrind.folder();
  Reply<std::vector<Series>> reply;
  while ((reply = worker.CountGrowth(job)).fault) {
    const Origin& origin = reply.fault->origin;
    const Failure& failure = reply.fault->failure;
    if (reply.fault->variant != kNoIndex) task.fault = FaultWithoutValgrind(task, origin);
    if (task.fault) return;
    const auto [ceiling, first] = job.ceilings.try_emplace(origin.source, origin.size);
    if (origin.source == kNoIndex || (!first && origin.size >= ceiling->second) ||
        (origin.source == job.workloads[0] && origin.size <= SmallSize(worker.problem)))
      throw Error("under Valgrind, " + worker.problem.name + " " + Summary(failure));
    ceiling->second = origin.size;
    const std::string name = WorkloadNames(worker.problem)[origin.source];
    task.warnings.push_back(absl::StrFormat(
        "was not counted on %s from size %d, where %s %s", name, origin.size,
        reply.fault->variant == kNoIndex ? "the generator" : "it", Summary(failure)));
    if (failure.kind == Failure::kHung && origin.source != job.workloads[0]) {
      // That leaves the worst order unclear, and is too slow to meet again on other patterns.
      task.growth.worst = {name};
      job.workloads.resize(1);
    }
  }
  task.growth.instructions = reply.value[0];
  if (!task.growth.worst) task.growth.worst = WorstOf(reply.value);
}

void CountBytes(Task& task) {
  if (task.growth.instructions.sizes.empty()) return;
  const Worker worker = task.grower->worker->CountingTheHeap();
  const GrowthJob job = {task.job.variant, task.job.workloads, task.growth.instructions.sizes,
                         task.job.seed};
  const Reply<std::vector<Series>> reply = worker.CountGrowth(job);
  if (!reply.fault) task.growth.heap_bytes = reply.value[0];
}

// Counts do not depend on the machine's load, so the tasks can run in parallel.
void CountOnAllCores(std::vector<Task>& tasks, const std::string& activity) {
  BeginStage();
  InParallel(tasks.size(), UsableCores().size(), [&](size_t index) {
    ShowProgress(static_cast<double>(index) / static_cast<double>(tasks.size()), activity);
    CountInstructions(tasks[index]);
    CountBytes(tasks[index]);
  });
}

// Such as ", up to V = 1024 and E = 4096". It is empty without quantities.
std::string LargestValues(const Series& series, const std::vector<std::string>& names) {
  if (series.quantities.empty() || series.sizes.empty()) return "";
  const std::vector<double> values = series.ValuesAt(series.sizes.size() - 1);
  std::string text;
  for (size_t i = 0; i < values.size(); ++i)
    absl::StrAppendFormat(&text, "%s %s = %.0f", i == 0 ? ", up to" : " and", names[i], values[i]);
  return text;
}

// Sets the entrant's breach if it outgrows its declared complexity, and adds a note where that
// cannot be checked.
void Enforce(Entrant& entrant, bool strict, RaceResult& race) {
  const auto unchecked = [&](const std::string& why) {
    race.notes.push_back(absl::StrFormat("Warning: the complexity of %s, %s, is not enforced: %s.",
                                         entrant.name, Quote(entrant.time, 100), why));
  };
  if (entrant.time.empty()) return;
  std::optional<Declared> bounds;
  try {
    bounds = ReadDeclared(entrant.time, race.names);
  } catch (const Error& error) {
    return unchecked(error.what());
  }
  for (const Growth& growth : entrant.growth) {
    for (const Series* series :
         {&growth.instructions, strict && growth.worst ? &*growth.worst : nullptr}) {
      if (series == nullptr || !entrant.breach.empty()) continue;
      const Bound& bound = series == &growth.instructions ? bounds->usual : bounds->worst;
      const Compliance compliance = JudgeGrowth(*series, bound);
      const std::string values = LargestValues(*series, race.names);
      if (compliance == Compliance::kUnclear)
        unchecked("its order on " + series->workload + " is unclear" + values);
      if (compliance != Compliance::kBeyond) continue;
      const std::optional<Order> order = OrderOf(*series);
      entrant.breach =
          absl::StrFormat("grows faster than the %s that it declares: %s on %s", bound.text,
                          order ? FormatOrder(order, race.names[0]) : "an unclear but higher order",
                          series->workload + values);
    }
  }
}

}  // namespace

void RequireKnownNames(const Problem& problem) {
  for (const Problem::Variant& variant : problem.variants) {
    try {
      ReadDeclared(variant.time, FormulaNames(problem));
    } catch (const UnknownName& error) {
      throw Error(absl::StrFormat(
          "in the complexity of %s, %s, %s. Race::SizeName and Race::Quantity add names",
          variant.name, Quote(variant.time, 100), error.what()));
    } catch (const Error&) {  // It is free text, which gets a warning in the report.
    }
  }
}

std::map<size_t, Counterexample> MeasureGrowth(const std::vector<GrowthTarget>& growers,
                                               const GrowthRules& rules, RaceResult& race) {
  std::vector<Task> tasks;
  for (const GrowthTarget& grower : growers) {
    const Problem& problem = grower.worker->problem;
    for (const std::string& name : rules.workloads) {
      std::vector<size_t> family = WithPatterns(problem, FindWorkload(problem, name));
      std::erase_if(family, [&, first = family[0]](size_t one) {
        return one != first && grower.left_out.contains(one);
      });
      const uint64_t top = std::max({kLeastTop, rules.top, problem.sizes.back()});
      tasks.push_back({&grower, {grower.variant, family, DoublingSizes(problem, top), rules.seed}});
    }
  }

  CountOnAllCores(tasks, "counting " + race.name);

  std::map<size_t, Counterexample> faults;
  for (const Task& task : tasks) {
    if (task.fault) faults.emplace(task.grower->entrant, *task.fault);
  }
  for (const Task& task : tasks) {
    if (faults.contains(task.grower->entrant)) continue;
    Entrant& entrant = race.entrants[task.grower->entrant];
    entrant.growth.push_back(task.growth);
    std::ranges::copy(task.warnings, std::back_inserter(entrant.warnings));
  }
  for (const GrowthTarget& grower : growers)
    Enforce(race.entrants[grower.entrant], rules.strict, race);
  return faults;
}

}  // namespace algorace
