#include "algorace/rank/stress.h"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <future>
#include <mutex>
#include <set>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "algorace/base/evidence.h"
#include "algorace/base/tokens.h"
#include "algorace/check/forecast.h"
#include "algorace/check/ladder.h"
#include "algorace/os/resources.h"
#include "algorace/os/terminal.h"
#include "algorace/rank/programs.h"
#include "algorace/subjects/command/test_files.h"

namespace algorace {
namespace {

// The sizes up to kSmallSize share kSmallCases cases, and each larger size gets a few. All sizes
// share kCheckSeconds, so slow programs get fewer cases, but always one per size.
constexpr uint64_t kSmallSize = 64;
constexpr size_t kSmallCases = 2000;
constexpr size_t kCasesPerLargeSize = 4;
constexpr double kCheckSeconds = 20;
constexpr double kLeastSeconds = 1e-4;  // Shorter run times are noise.

// A generator or checker. The timeout is meant for the programs, so a low one does not apply here.
Program Helper(const StressRules& rules, const std::string& command) {
  return {command, std::max(rules.timeout, StressRules().timeout)};
}

// A program under test, or the reference. Its stack may use its whole memory limit.
Program Contestant(const std::string& command, double timeout, double most_bytes) {
  return {
      .command = command, .timeout = timeout, .most_bytes = most_bytes, .stack_bytes = most_bytes};
}

// Saves a failing input under the first number that is free, so that earlier ones stay.
std::string Save(const std::filesystem::path& folder, std::string_view input,
                 std::string_view expected) try {
  for (int number = 1;; ++number) {
    const std::string stem = folder / ("failure-" + std::to_string(number));
    if (WriteTest(stem, input, expected))
      return stem + ".in" + (expected.empty() ? "" : " and .out");
  }
} catch (const Error& error) {
  return std::string("nothing: ") + error.what();
}

ProgramRace Enter(const StressRules& rules, const std::vector<uint64_t>& sizes) {
  TrialSetup setup = {{},
                      Contestant(rules.reference, rules.timeout,
                                 std::max(rules.most_bytes, StressRules().most_bytes)),
                      {},
                      rules.tolerance};
  for (const std::string& command : rules.programs)
    setup.programs.push_back(Contestant(command, rules.timeout, rules.most_bytes));
  if (rules.checker) setup.checker = {Helper(rules, *rules.checker)};
  if (rules.validator) setup.checker = {Helper(rules, *rules.validator), /*kattis=*/true};
  RaceResult start = {"stress", "program", "run"};
  start.summary = absl::StrFormat("the input comes from %s, and the reference is %s",
                                  rules.generator, rules.reference);
  for (const uint64_t size : sizes) start.heats.push_back({"generated", size});
  return {start, setup, rules.invocation};
}

class Stress : public ProgramRace {
 public:
  Stress(const StressRules& rules, const std::vector<uint64_t>& sizes)
      : ProgramRace(Enter(rules, sizes)), rules_(rules), sizes_(sizes) {}

  RaceResult Run() && {
    const InterruptGuard guard;
    const absl::Cleanup cut_short = [&] {
      if (!InterruptGuard::Interrupted()) return;
      RecordEarly(/*wrong_too=*/reference_leaves_at_ == UINT64_MAX);
      PrintFailures();
    };
    CheckRisingSizes();
    if (Left().size() == rules_.programs.size()) RequireSomethingChecked();
    Warn();
    if (Left().empty()) return std::move(result);
    std::vector<ProgramInput> inputs;
    inputs.reserve(sizes_.size());
    for (const uint64_t size : sizes_)
      inputs.push_back(Judged(Generate(size, first_seeds_.at(size)), size < reference_leaves_at_));
    // Where no input is small, start-up is the time until a program gives up on an empty one.
    const bool small = rules_.sized() && sizes_[0] <= kSmallSize;
    Time(inputs, small ? std::nullopt : std::optional(""));
    return std::move(result);
  }

 private:
  void Annotate(const Trial& trial, Failure& failure) override {
    constexpr size_t kMostPathBytes = 4000;
    if (rules_.out) {
      failure.evidence +=
          Evidence("saved", Save(*rules_.out, trial.input().text->text(), trial.RightAnswer()),
                   kMostPathBytes);
    }
    if (InterruptGuard::Interrupted() || Repeats(trial.input())) return;
    failure.hint += "\nThe generator gives another input each time, so keep this one with --out.";
  }

  // Says how the answers to an input are to be judged, going by the reference's answers so far.
  ProgramInput Judged(ProgramInput input, bool ask_reference) const {
    input.ask_reference = ask_reference;
    input.never_blank = any_answer_ && !any_blank_;
    return input;
  }

  // Runs the generator. The flags that reproduce an input also fill in {size} and {seed}.
  ProgramInput Generate(uint64_t size, uint64_t seed, ProgramInput input = {}) const {
    if (rules_.sized()) input.selectors.push_back({"--size", absl::StrCat(size)});
    if (rules_.seeded()) input.selectors.push_back({"--seed", absl::StrCat(seed)});
    return Generate(input);
  }

  ProgramInput Generate(ProgramInput input) const {
    std::string command = rules_.generator;
    input.where.clear();
    for (const auto& [flag, value] : input.selectors) {
      absl::StrReplaceAll({{"{" + flag.substr(2) + "}", *value}}, &command);
      absl::StrAppend(&input.where, input.where.empty() ? "" : ", ", flag.substr(2), " ", *value);
    }
    const ProgramRun ran = RunHelper("the generator", Helper(rules_, command));
    if (ran.outcome.failure)
      BlameHelper("the generator", command, ran.outcome.failure, input.where);
    input.text = ran.output;
    return input;
  }

  // Whether the generator prints the same input when it is run again.
  bool Repeats(const ProgramInput& input) const {
    return Generate(input).text->text() == input.text->text();
  }

  void Warn() {
    std::vector<std::string>& warnings = result.warnings;
    const bool several = next_seed_ - rules_.seed > 1 && !Left().empty();
    if (several && inputs_.size() == 1)
      warnings.emplace_back("the generator printed the same input every time");
    if (several && answered_ > 1 && answers_.size() == 1)
      warnings.emplace_back(
          "the reference gave the same answer to every case, so the generator is probably broken");
    if (rules_.tolerance >= 1) {
      warnings.push_back(absl::StrFormat(
          "a --tolerance of %g accepts 0 for any number; 1e-6 is usual", *rules_.tolerance));
    }
  }

  // Overflows and timeouts show at the largest size, so that is tried early. A brute force may not
  // be meant for that size, so here the reference gets little time, and may fail or be wrong.
  void TryLargest() try {
    hurried_.reference->timeout = std::min(rules_.timeout, reference_start_ + SlowSeconds());
    hurried_.reference_may_fail = true;
    early_.emplace(hurried_,
                   Judged(Generate(sizes_.back(), rules_.seed), reference_leaves_at_ == UINT64_MAX),
                   Left());
    for (const auto& [program, failure] : early_->failures) {
      if (failure.kind != Failure::kWrong)
        Say(absl::StrCat(rules_.programs[program], " ", Summary(failure),
                         "; looking for a smaller case"));
    }
  } catch (const Stopped&) {
    throw;
  } catch (const Error&) {
    // The checker may reject the reference's answer here. A real fault will come up again later.
  }

  // Records the failures from TryLargest. Wrong answers count only with `wrong_too`, since the
  // reference may have been wrong there.
  void RecordEarly(bool wrong_too) {
    if (!early_) return;
    std::erase_if(early_->failures, [&](const auto& failed) {
      return failed.second.kind == Failure::kWrong && !wrong_too;
    });
    Record(*early_);
  }

  // Whether every remaining program failed in TryLargest, other than by a wrong answer.
  bool AllFailedEarly() const {
    return early_ && std::ranges::all_of(Left(), [&](size_t program) {
             return early_->failures.contains(program) &&
                    early_->failures.at(program).kind != Failure::kWrong;
           });
  }

  // A reference that takes longer than this, beyond its start-up, is dropped for larger sizes.
  double SlowSeconds() const {
    constexpr double kTimeoutOverSlow = 10;
    constexpr double kLeastSlowSeconds = 0.2;
    return std::max(rules_.timeout / kTimeoutOverSlow, kLeastSlowSeconds);
  }

  // Whether to run the reference at this size. One that was dropped for being slow is run once more
  // at the largest size, if its times so far predict that it can answer there.
  bool ReferenceReaches(uint64_t size) const {
    if (size < reference_leaves_at_) return true;
    if (size != sizes_.back() || reference_times_.size() < 2 || reference_failed_) return false;
    // Its time is assumed to grow at least linearly.
    const auto scale = static_cast<double>(size);
    const double linear = reference_times_.last() * scale / reference_times_.last_scale();
    return std::max(reference_times_.At(scale), linear) < rules_.timeout / 2;
  }

  // Checks the programs at rising sizes, so that a failure is found on a small input.
  void CheckRisingSizes() {
    const double start = Now();
    const std::vector<uint64_t> ladder =
        Ladder(sizes_.front(), sizes_.back(), sizes_, /*every_small_size=*/true);
    const auto small = static_cast<size_t>(
        std::ranges::upper_bound(ladder, std::max(kSmallSize, ladder[0])) - ladder.begin());
    const bool varies = rules_.seeded() || !Repeats(Generate(ladder[small - 1], 0));
    BeginStage();
    for (size_t rung = 0; rung < ladder.size() && !Left().empty(); ++rung) {
      const auto rungs = static_cast<double>(ladder.size());
      ShowProgress(static_cast<double>(rung) / rungs,
                   rules_.sized() ? absl::StrCat("checking size ", ladder[rung]) : "checking");
      const size_t count = !varies ? 1 : rung < small ? kSmallCases / small : kCasesPerLargeSize;
      CheckSize(ladder[rung], count, Now() + kCheckSeconds / rungs);
      if (rung == 0 && ladder.size() > 2 && !Left().empty()) TryLargest();
      if (AllFailedEarly() && Now() > start + kCheckSeconds) break;
    }
    const bool any = early_ && !early_->failures.empty();
    RecordEarly(/*wrong_too=*/false);
    // Wrong answers on the largest input are judged again, now that it is known whether the
    // reference can be trusted at that size.
    if (any && !Left().empty())
      Record(Trial(lineup, Judged(early_->input(), sizes_.back() < reference_leaves_at_), Left()));
  }

  // Checks up to `count` inputs of one size, on all cores. Seeds continue from one size to the
  // next.
  void CheckSize(uint64_t size, size_t count, double deadline) {
    const uint64_t first = first_seeds_[size] = next_seed_;
    const std::vector<size_t> left = Left();
    std::map<uint64_t, Trial> failed;
    std::atomic<bool> stopped = false;
    std::mutex mutex;
    const auto work = [&] {
      const absl::Cleanup also_on_error = [&] { stopped = true; };
      std::unique_lock lock(mutex);
      while (!stopped && next_seed_ - first < count && (next_seed_ == first || Now() < deadline)) {
        const uint64_t seed = next_seed_++;
        const ProgramInput blank =
            Judged({}, seed == first ? ReferenceReaches(size) : size < reference_leaves_at_);
        lock.unlock();
        Trial trial(lineup, Generate(size, seed, blank), left);
        lock.lock();
        Tally(trial, size);
        if (!trial.failures.empty()) return void(failed.emplace(seed, std::move(trial)));
      }
    };
    std::vector<std::future<void>> threads(std::min(count, UsableCores().size()));
    for (std::future<void>& thread : threads) thread = std::async(std::launch::async, work);
    for (std::future<void>& thread : threads) thread.get();
    for (const auto& [seed, trial] : failed) Record(trial);
    if (!failed.empty() && !Left().empty() && next_seed_ - first < count)
      CheckSize(size, count - (next_seed_ - first), deadline);
  }

  // Updates the counts of checked cases, and what is known about the reference's speed.
  void Tally(const Trial& trial, uint64_t size) {
    const std::string_view input = trial.input().text->text();
    if (inputs_.insert(std::hash<std::string_view>()(input)).second) {
      ++(trial.by_reference() ? result.checked_cases
         : trial.answers > 1  ? result.voted_cases
                              : result.unchecked_cases);
    }
    any_input_ |= !input.empty();
    if (!any_answer_ && trial.CheckerAcceptsEmptyOutput()) {
      result.warnings.push_back(
          lineup.checker->Title() +
          std::string(" passes an empty answer; it has to reject by its exit status"));
    }
    if (trial.by_reference()) {
      (IsBlank(trial.RightAnswer()) ? any_blank_ : any_answer_) = true;
      result.checked_size = size;
      ++answered_;
      answers_.insert(std::hash<std::string_view>()(trial.RightAnswer()));
    }
    if (!trial.reference) return;
    // Start-up time does not count towards the reference being too slow.
    reference_start_ = std::min(reference_start_, trial.reference->seconds);
    const double seconds = trial.reference->seconds - reference_start_;
    reference_times_.Record(static_cast<double>(size), seconds);
    reference_failed_ |= !trial.by_reference();
    if (!trial.by_reference() || seconds > SlowSeconds())
      reference_leaves_at_ = std::min(reference_leaves_at_, size + 1);
  }

  void RequireSomethingChecked() const {
    const char* cause =
        !any_input_ ? "the generator printed no input"
        : result.checked_cases == 0
            ? "the reference ran out of time or memory on the first input; try a smaller --size"
        : !any_answer_ ? "the reference printed no answer"
                       : nullptr;
    if (cause != nullptr) throw Error(std::string("nothing was checked: ") + cause);
  }

  const StressRules& rules_;
  std::vector<uint64_t> sizes_;
  TrialSetup hurried_ = lineup;  // The lineup for TryLargest.
  std::optional<Trial> early_;   // The trial of TryLargest.
  uint64_t next_seed_ = rules_.seed;
  std::map<uint64_t, uint64_t> first_seeds_;  // By size.
  std::set<size_t> inputs_;               // Hashes of the inputs, since only distinct ones count.
  std::set<size_t> answers_;              // Hashes of the reference's answers.
  size_t answered_ = 0;                   // How many cases the reference answered.
  Curve reference_times_{kLeastSeconds};  // By size, without start-up.
  bool reference_failed_ = false;
  bool any_input_ = false;
  bool any_answer_ = false;  // Whether the reference ever gave an answer that is not blank.
  bool any_blank_ = false;   // Whether it ever gave a blank one.
  double reference_start_ = rules_.timeout;    // Its shortest run, taken as start-up.
  uint64_t reference_leaves_at_ = UINT64_MAX;  // The size from which it is dropped.
};

}  // namespace

RaceResult RunStress(const StressRules& rules, const std::vector<uint64_t>& sizes) {
  return Stress(rules, sizes.empty() ? std::vector<uint64_t>{0} : sizes).Run();
}

}  // namespace algorace
