#include "algorace/rank/functions.h"

#include <algorithm>
#include <future>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "algorace/os/interrupt.h"
#include "algorace/os/resources.h"
#include "algorace/os/terminal.h"
#include "algorace/rank/growth.h"
#include "algorace/rank/heats.h"
#include "algorace/rank/why.h"
#include "algorace/subjects/function/screen.h"
#include "algorace/subjects/function/subject.h"
#include "algorace/subjects/function/verify.h"

namespace algorace {
namespace {

// Beyond this many declared steps, a variant is checked only on the inputs that it is timed on.
// `verify` goes further with slow variants.
constexpr double kVoterSteps = 1e5;

class Runner {
 public:
  Runner(const std::vector<Worker>& workers, const RaceRules& rules)
      : workers_(workers), rules_(rules) {}

  RaceResult Run() && {
    const Problem& problem = workers_[0].problem;
    race_ = {problem.name,    "kernel", problem.item,  problem.judge_size,
             rules_.baseline, {},       rules_.Heats()};
    race_.summary = problem.summary;
    race_.names = FormulaNames(problem);
    race_.settles_early = rules_.settles_early;
    sides_.resize(race_.heats.size());
    for (const Worker& worker : workers_) Admit(worker);
    for (const auto& [entrant, found] : failed_) DisqualifyFor(entrant, found);
    for (size_t heat = 0; heat < sides_.size(); ++heat)
      SharePool(sides_[heat], race_.heats[heat].table);
    if (rules_.metrics.time) Time();
    try {
      for (const Worker& worker : workers_) {
        if (rules_.metrics.NeedsValgrind()) Count(worker);
      }
      if (rules_.growth) Grow();
      if (rules_.why) Explain();
    } catch (const Stopped&) {
      throw;
    } catch (const Error& error) {  // The times are still worth having.
      if (!rules_.metrics.time) throw;
      race_.warnings.emplace_back(error.what());
      race_.unfinished = true;
    }
    return std::move(race_);
  }

 private:
  // Checks the answers and screens the patterns, in parallel where possible. Variants may not
  // tolerate a second process, as when they share a file, so whatever fails is tried again alone. A
  // hang is not, since it is too slow to wait for twice.
  std::pair<Verified, Screened> VerifyAndScreen(const Worker& worker, const CheckJob& job,
                                                const std::set<size_t>& skipped) const {
    const InterruptGuard guard;
    Worker modest = worker;  // Both processes may allocate without bound.
    modest.most_bytes = std::min(worker.most_bytes, DefaultMemoryLimit() / 2);
    std::future<Screened> beside;
    if (rules_.patterns && UsableCores().size() > 1)
      beside = std::async(std::launch::async, Screen, modest, job, Verified(), skipped);
    const bool screens_beside = beside.valid();
    Verified verified =
        Verify(worker, job, {}, screens_beside ? [&] { beside.wait(); } : std::function<void()>());
    if (!rules_.patterns) return {verified, {verified.failures}};
    if (screens_beside) beside.wait();
    if (screens_beside && verified.failures.empty()) {
      Screened screened = beside.get();
      const auto hung = [](const auto& one) { return one.second.failure.kind == Failure::kHung; };
      if (std::ranges::all_of(screened.failures, hung) && screened.left_out.empty())
        return {verified, screened};
    }
    return {verified, Screen(worker, job, verified, skipped)};
  }

  // The derived workloads that the user has ruled out. The report names them.
  std::set<size_t> SkipPatterns(const Problem& problem) {
    std::vector<std::string> names = problem.skipped_patterns;
    std::ranges::copy(rules_.skipped_patterns, std::back_inserter(names));
    std::set<size_t> skipped = SkippedWorkloads(problem, names);
    if (!skipped.empty()) AddNote("Patterns skipped as asked: " + absl::StrJoin(names, ", ") + ".");
    return skipped;
  }

  // Adds a note only once, since several toolchains may give the same one.
  void AddNote(const std::string& note) {
    if (std::ranges::count(race_.notes, note) == 0) race_.notes.push_back(note);
  }

  // Checks a worker's variants, and enters them.
  void Admit(const Worker& worker) {
    const Problem& problem = worker.problem;
    CheckJob job = {.sizes = rules_.sizes,
                    .seed = rules_.seed,
                    .sample_seconds = kSampleSeconds,
                    .most_steps = kVoterSteps};
    for (const std::string& name : rules_.workloads)
      job.workloads.push_back(FindWorkload(problem, name));
    for (size_t variant = 0; variant < problem.variants.size(); ++variant) {
      const std::string& name = problem.variants[variant].name;
      if (rules_.variants.empty() || std::ranges::count(rules_.variants, name) > 0 ||
          EntrantName(worker, name) == rules_.baseline) {
        job.variants.push_back(variant);
      }
    }
    job.timed = job.variants;
    for (const size_t variant : job.timed) {
      if (rules_.settles_early && rules_.variants.empty() &&
          EntrantName(worker, problem.variants[variant].name) != rules_.baseline)
        job.droppable.push_back(variant);
    }
    std::set<size_t> left_out = SkipPatterns(problem);
    const auto [verified, screened] = VerifyAndScreen(worker, job, left_out);
    left_out.insert(screened.left_out.begin(), screened.left_out.end());
    const CheckResult& survivors = verified.survivors;
    const auto& failures = screened.failures;
    for (const std::string& note : screened.notes) AddNote(note);
    race_.real_time |= survivors.real_time;

    for (size_t variant = 0; variant < problem.variants.size(); ++variant) {
      // A reference that fails weakens the check of all the others, so it is reported even if it
      // was not selected.
      const bool failed = failures.contains(variant);
      if (std::ranges::count(job.timed, variant) == 0 && !(failed && variant == kReference))
        continue;
      if (failed) failed_[race_.entrants.size()] = failures.at(variant);
      const Problem::Variant& about = problem.variants[variant];
      race_.entrants.push_back({EntrantName(worker, about.name), about.summary, about.time,
                                about.space, "", about.yardstick, about.toolchain.compiler,
                                about.toolchain.flags});
      if (!failed && screened.blowups.contains(variant))
        race_.entrants.back().warnings = {screened.blowups.at(variant)};
      if (!about.yardstick)
        growers_.push_back({&worker, race_.entrants.size() - 1, variant, left_out});
      if (!failed && survivors.tallies[variant].remembers) {
        race_.entrants.back().warnings.emplace_back(
            "seems to remember its answers: a repeated call is over 10x faster than the first. "
            "Where the inputs of a heat repeat, its time is that of a look-up.\n");
      }
      race_.checked_cases =
          std::max<uint64_t>(race_.checked_cases, survivors.tallies[variant].checked);
      for (size_t heat = 0; heat < sides_.size(); ++heat) {
        const Plan& plan = survivors.plans.at(heat);
        const Portion& portion = plan.portions[variant];
        sides_[heat].push_back(
            {&worker,
             {variant, plan.workload, plan.size, portion.cases, 0, 1, portion.fresh},
             portion});
        Side& side = race_.heats[heat].table.emplace_back();
        if (!portion.skipped.empty()) side.failure = {Failure::kSkipped, 0, portion.skipped};
      }
    }
  }

  void Time() {
    subjects_.reserve(sides_.size());
    for (const std::vector<VariantSide>& sides : sides_)
      subjects_.push_back(std::make_shared<VariantSubject>(sides, rules_.seed));
    TimeHeats(race_, race_.heats, {subjects_.begin(), subjects_.end()});
    for (const std::shared_ptr<VariantSubject>& subject : subjects_) {
      for (auto [entrant, found] : subject->faults()) {
        found.failure.hint =
            "It failed while it was timed, on this input or one like it that it had answered.";
        DisqualifyFor(entrant, sides_[0][entrant].worker->Explain(found, rules_.seed));
      }
    }
  }

  void Grow() {
    std::erase_if(growers_, [&](const GrowthTarget& grower) {
      return !race_.entrants[grower.entrant].failure.empty();
    });
    const GrowthRules rules = {rules_.workloads, rules_.sizes.back(), rules_.seed, rules_.strict};
    for (const auto& [entrant, found] : MeasureGrowth(growers_, rules, race_))
      DisqualifyFor(entrant, found);
  }

  void DisqualifyFor(size_t entrant, const Counterexample& found) {
    const Worker& worker = *sides_[0][entrant].worker;
    Disqualify(race_, entrant, Locate(worker.problem, found, rules_.seed), worker.invocation);
  }

  // Each toolchain has planned its own pool of inputs. This cuts them all to the smallest, and
  // notes which entrants are unchecked or timed on other inputs than the rest.
  void SharePool(std::vector<VariantSide>& sides, SampleTable& table) const {
    std::map<const Worker*, size_t> pools;
    for (const VariantSide& side : sides) {
      if (side.whole.cases > 0) pools[side.worker] = std::max(pools[side.worker], side.whole.cases);
    }
    size_t pool = SIZE_MAX;
    for (const auto& [worker, cases] : pools) pool = std::min(pool, cases);
    for (size_t entrant = 0; entrant < sides.size(); ++entrant) {
      auto& [worker, whole, portion] = sides[entrant];
      if (table[entrant].failure) continue;
      if (whole.fresh && portion.checked) {
        table[entrant].note =
            "on fresh inputs only: it is far faster on those that it has met, as if it remembers "
            "answers";
      } else if (!portion.checked && !race_.entrants[entrant].yardstick) {
        table[entrant].note = "unchecked: no other variant answered";
      } else if (whole.cases < pool) {
        table[entrant].note = absl::StrFormat("first %d of %d cases", whole.cases, pool);
      }
      whole.cases = std::min(whole.cases, pool);
      portion.run_seconds *= static_cast<double>(whole.cases) / static_cast<double>(portion.cases);
    }
  }

  // Slices of one worker's variants, each with the side that it is of.
  struct SideSlices {
    std::vector<Side*> sides{};
    std::vector<Slice> slices{};
  };

  SideSlices SlicesOf(const Worker& worker, bool only_quick) {
    SideSlices all;
    for (size_t heat = 0; heat < sides_.size(); ++heat) {
      for (size_t entrant = 0; entrant < sides_[heat].size(); ++entrant) {
        Side& side = race_.heats[heat].table[entrant];
        if (sides_[heat][entrant].worker != &worker || side.failure) continue;
        if (only_quick && !IsQuickToProfile(side)) continue;
        all.sides.push_back(&side);
        all.slices.push_back(sides_[heat][entrant].whole);
      }
    }
    return all;
  }

  // Counts are reproducible, so they need no rounds, and one run of Valgrind serves all heats.
  void Count(const Worker& worker) {
    ShowProgress(1, "counting " + race_.name);
    const auto [sides, slices] = SlicesOf(worker, /*only_quick=*/false);
    std::vector<Sample> samples = worker.Count(slices, rules_.seed, Callgrind::kBranches);
    for (size_t i = 0; i < samples.size(); ++i) {
      Amounts& counts = samples[i].amounts;
      for (const Metric metric : {Metric::kInstructions, Metric::kBranchMisses}) {
        if (rules_.metrics.instructions) sides[i]->At(metric) = {counts[metric]};
      }
      if (!rules_.metrics.memory) continue;
      const double items_per_call =
          counts[Metric::kIterations] / static_cast<double>(slices[i].cases);
      sides[i]->At(Metric::kAllocations) = {counts[Metric::kAllocations] * items_per_call};
      for (const auto& [metric, bytes] : worker.MeasureMemory(slices[i], rules_.seed))
        sides[i]->At(metric) = {bytes};
    }
  }

  void Explain() {
    ExplainGaps(race_, {subjects_.begin(), subjects_.end()});
    if (rules_.sizes.size() < 2) return;  // The sizes of the data are for the plot over sizes.
    for (const Worker& worker : workers_) {
      const auto [sides, slices] = SlicesOf(worker, /*only_quick=*/true);
      const std::vector<double> bytes = worker.MeasureData(slices, rules_.seed);
      for (size_t i = 0; i < bytes.size(); ++i) sides[i]->At(Metric::kDataBytes) = {bytes[i]};
    }
  }

  const std::vector<Worker>& workers_;
  const RaceRules& rules_;
  RaceResult race_;
  std::vector<std::vector<VariantSide>> sides_;            // By heat, then by entrant.
  std::vector<std::shared_ptr<VariantSubject>> subjects_;  // By heat.
  std::vector<GrowthTarget> growers_;
  std::map<size_t, Counterexample> failed_;  // The entrants that failed their checks.
};

}  // namespace

std::vector<Heat> RaceRules::Heats() const {
  std::vector<Heat> heats;
  for (const std::string& workload : workloads) {
    for (const uint64_t size : sizes) heats.push_back({workload, size});
  }
  return heats;
}

RaceResult RunRace(const std::vector<Worker>& workers, const RaceRules& rules) {
  return Runner(workers, rules).Run();
}

std::string EntrantName(const Worker& worker, const std::string& variant) {
  return worker.label.empty() ? variant : absl::StrCat(variant, " [", worker.label, "]");
}

}  // namespace algorace
