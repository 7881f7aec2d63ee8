#include "algorace/program/stress.h"

#include <algorithm>
#include <atomic>
#include <future>
#include <mutex>
#include <set>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "algorace/base/exhibit.h"
#include "algorace/base/quote.h"
#include "algorace/os/resources.h"
#include "algorace/program/process_race.h"
#include "algorace/program/stress_case.h"
#include "algorace/race/inputs.h"

namespace algorace {
namespace {

// The small sizes share these cases, and each larger one gets a few. Slow programs get fewer, since
// all sizes share the time, but always one.
constexpr uint64_t kSmallSize = 64;
constexpr size_t kSmallCases = 2000;
constexpr size_t kCasesPerLargeSize = 4;
constexpr double kCheckSeconds = 20;

class Stress {
 public:
  Stress(const StressRules& rules, const std::vector<uint64_t>& sizes, const Keeper& keep,
         const Progress& progress)
      : rules_(rules),
        sizes_(!sizes.empty() ? sizes : std::vector<uint64_t>{0}),
        keep_(keep),
        progress_(progress) {
    for (const std::string& command : rules.programs) results_.variants.push_back({command});
    results_.summary = absl::StrFormat("the input comes from %s, and the reference is %s",
                                       rules.generator, rules.reference);
  }

  RacedProblem Run() && {
    const InterruptGuard guard;
    Climb();
    for (const uint64_t size : sizes_) AddRace(results_, "generated", size);
    CountComparisons(results_);
    if (!Variants().empty()) RequireSomethingChecked();
    if (inputs_.size() == 1 && next_seed_ - rules_.seed > 1 && !Variants().empty()) {
      results_.warnings.emplace_back("the generator printed the same input every time");
    }
    for (RaceResult& race : results_.races) Time(race);
    Conclude(results_,
             {results_.races[0],
              rules_.sized() && sizes_[0] <= kSmallSize ? results_.races[0] : TimeOnNothing()});
    return std::move(results_);
  }

 private:
  // Those that are still in. There are none once every program has failed.
  std::vector<size_t> Variants(uint64_t size = UINT64_MAX) const {
    std::vector<size_t> variants;
    for (size_t i = 0; i < results_.variants.size(); ++i) {
      if (results_.variants[i].failure.empty()) variants.push_back(i + 1);
    }
    if (!variants.empty() && size < reference_leaves_at_)
      variants.insert(variants.begin(), kReference);
    return variants;
  }

  // Whether the generator gives that input again.
  bool Repeats(const StressCase& made, uint64_t size) const {
    return StressCase(rules_, size, made.seed()).input() == made.input();
  }

  void Climb() {
    Problem range;
    range.least_size = sizes_.front();
    range.most_size = sizes_.back();
    const std::vector<uint64_t> ladder = Ladder(range, sizes_, /*every_small_size=*/true);
    const auto small = static_cast<size_t>(
        std::ranges::upper_bound(ladder, std::max(kSmallSize, ladder[0])) - ladder.begin());
    const bool varies =
        rules_.seeded() || !Repeats(StressCase(rules_, ladder[small - 1], 0), ladder[small - 1]);
    for (size_t rung = 0; rung < ladder.size() && !Variants().empty(); ++rung) {
      const auto rungs = static_cast<double>(ladder.size());
      progress_(static_cast<double>(rung) / rungs,
                rules_.sized() ? absl::StrCat("checking size ", ladder[rung]) : "checking");
      const size_t count = !varies ? 1 : rung < small ? kSmallCases / small : kCasesPerLargeSize;
      CheckSize(ladder[rung], count, Now() + kCheckSeconds / rungs);
    }
  }

  // On all cores. Seeds go on from one size to the next.
  void CheckSize(uint64_t size, size_t count, double deadline) {
    const uint64_t first = first_seeds_[size] = next_seed_;
    std::map<uint64_t, StressCase> failed;
    std::atomic<bool> stopped = false;
    std::mutex mutex;
    const auto work = [&] {
      const absl::Cleanup also_on_error = [&] { stopped = true; };
      std::unique_lock lock(mutex);
      while (!stopped && next_seed_ - first < count && (next_seed_ == first || Now() < deadline)) {
        const uint64_t seed = next_seed_++;
        const std::vector<size_t> variants = Variants(size);
        const bool never_blank = any_answer_ && !any_blank_;
        lock.unlock();
        StressCase tried(rules_, size, seed);
        tried.Decide(variants, never_blank);
        lock.lock();
        Tally(tried, size);
        if (!tried.faults().empty()) return void(failed.emplace(seed, std::move(tried)));
      }
    };
    std::vector<std::future<void>> threads(std::min(count, UsableCores()));
    for (std::future<void>& thread : threads) thread = std::async(std::launch::async, work);
    for (std::future<void>& thread : threads) thread.get();
    for (const auto& [seed, tried] : failed) Record(tried, size);
    if (!failed.empty() && !Variants().empty() && next_seed_ - first < count)
      CheckSize(size, count - (next_seed_ - first), deadline);
  }

  void Tally(const StressCase& tried, uint64_t size) {
    const bool by_reference = tried.reference && tried.reference->ok();
    if (inputs_.insert(std::hash<std::string_view>()(tried.input())).second) {
      ++(by_reference        ? results_.checked_cases
         : tried.answers > 1 ? results_.voted_cases
                             : results_.unchecked_cases);
    }
    any_input_ |= !tried.input().empty();
    if (!any_answer_ && tried.CheckerIsBlind()) {
      results_.warnings.emplace_back(
          "the checker passes an empty answer; it has to reject by its exit status");
    }
    if (by_reference) (tried.blank ? any_blank_ : any_answer_) = true;
    if (!tried.reference) return;
    if (by_reference) results_.checked_size = size;
    // What it takes to start is no reason to leave.
    reference_start_ = std::min(reference_start_, tried.reference->seconds);
    const bool slow =
        tried.reference->seconds - reference_start_ > std::max(rules_.timeout / 10, 0.2);
    if (!by_reference || slow) reference_leaves_at_ = size + 1;
  }

  void Record(const StressCase& tried, uint64_t size) {
    for (const auto& [variant, fault] : tried.faults()) {
      std::string& failure = results_.variants[variant - 1].failure;
      if (!failure.empty()) continue;
      failure =
          fault.description +
          (Repeats(tried, size)
               ? ""
               : Exhibit(
                     "hint",
                     "The generator gives another input each time, so keep this one with --out.")) +
          keep_(tried.input(), fault.expected ? fault.expected->text() : "") +
          Exhibit("repeat", RepeatCommand(variant, size, tried), 4000);
    }
  }

  std::string RepeatCommand(size_t variant, uint64_t size, const StressCase& tried) const {
    std::string command = "algorace stress --generator " + ShellWord(rules_.generator) +
                          " --reference " + ShellWord(rules_.reference);
    // Without the reference, it takes the others to outvote it.
    for (size_t i = 0; i < rules_.programs.size(); ++i) {
      if (i + 1 == variant || !tried.reference || !tried.reference->ok())
        command += " --program " + ShellWord(rules_.programs[i]);
    }
    if (rules_.checker) command += " --checker " + ShellWord(*rules_.checker);
    if (rules_.tolerance) absl::StrAppendFormat(&command, " --tolerance %.15g", *rules_.tolerance);
    if (rules_.timeout != StressRules().timeout)
      absl::StrAppend(&command, " --timeout ", rules_.timeout);
    if (rules_.memory_mib != StressRules().memory_mib)
      absl::StrAppend(&command, " --memory-limit ", rules_.memory_mib);
    return absl::StrCat(command, rules_.sized() ? absl::StrCat(" --size ", size) : "",
                        rules_.seeded() ? absl::StrCat(" --seed ", tried.seed()) : "");
  }

  void RequireSomethingChecked() const {
    const char* cause =
        !any_input_ ? "the generator printed no input"
        : results_.checked_cases == 0
            ? "the reference ran out of time or memory on the first input; try a smaller --size"
        : !any_answer_ ? "the reference printed no answer"
                       : nullptr;
    const bool failed = Variants().size() < results_.variants.size();
    if (cause != nullptr && !failed) throw Error(std::string("nothing was checked: ") + cause);
  }

  void Time(RaceResult& race) {
    if (Variants().empty()) return;
    progress_(
        static_cast<double>(&race - results_.races.data()) / static_cast<double>(sizes_.size()),
        "racing");
    StressCase input(rules_, race.size, first_seeds_.at(race.size));
    input.Decide(Variants(race.size), any_answer_ && !any_blank_);
    Record(input, race.size);
    TimeProcesses(results_, race, [&](size_t program, int core) {
      Outcome outcome = input.Repeat(program + 1, core);
      Record(input, race.size);
      return outcome;
    });
  }

  // Where no input is small, start-up is the time until a program gives up on an empty one.
  RaceResult TimeOnNothing() {
    RaceResult race = {"", 0, std::vector<Samples>(results_.variants.size())};
    TimeProcesses(results_, race, [&](size_t variant, int core) {
      Program program = ProgramOf(rules_, variant + 1);
      program.timeout = std::ranges::max(results_.races[0].samples[variant].nanoseconds) / 1e9;
      return RunProgram(program, "", size_t{1} << 20, core).outcome;
    });
    return race;
  }

  const StressRules& rules_;
  std::vector<uint64_t> sizes_;
  const Keeper& keep_;
  const Progress& progress_;
  RacedProblem results_ = {"stress", "program", "run", 0, rules_.programs[0]};
  uint64_t next_seed_ = rules_.seed;
  std::map<uint64_t, uint64_t> first_seeds_;  // By size.
  std::set<size_t> inputs_;                   // Their hashes, since only different ones count.
  bool any_input_ = false;
  bool any_answer_ = false;  // These two, where the reference answered.
  bool any_blank_ = false;
  double reference_start_ = rules_.timeout;
  uint64_t reference_leaves_at_ = UINT64_MAX;  // A size.
};

}  // namespace

RacedProblem RunStress(const StressRules& rules, const std::vector<uint64_t>& sizes,
                       const Keeper& keep, const Progress& progress) {
  return Stress(rules, sizes, keep, progress).Run();
}

}  // namespace algorace
