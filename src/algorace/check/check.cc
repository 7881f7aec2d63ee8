#include "algorace/check/check.h"

#include <algorithm>
#include <bit>
#include <limits>
#include <set>

#include "algorace/check/forecast.h"
#include "algorace/check/ladder.h"
#include "algorace/check/repeats.h"
#include "algorace/check/vote.h"

namespace algorace {
namespace {

// Each size up to kSeededSize gets kSeeds random cases, as far as they fit into kRungSeconds. A
// rung is one size of the ladder.
constexpr size_t kSeeds = 8;
constexpr uint64_t kSeededSize = 1025;
constexpr double kRungSeconds = 0.02;

// A pool doubles until it takes more than kPoolBytes of memory or kMakeSeconds to generate. A
// variant's portion of it doubles until one pass takes more than kPortionSeconds.
constexpr double kPoolBytes = 32 << 20;
constexpr double kMakeSeconds = 0.02;
constexpr double kPortionSeconds = 0.005;

constexpr double kLongSeconds = 0.1;         // A longer call is not repeated without need.
constexpr double kQuickSeconds = 0.005;      // A shorter call is affordable on every pattern.
constexpr double kMeasurableSeconds = 2e-5;  // A shorter time is mostly the cost of the clock.

using Variants = std::vector<size_t>;

bool Has(const auto& list, auto value) { return std::ranges::count(list, value) > 0; }

class Checker {
 public:
  Checker(const Problem& problem, const CheckJob& job, Activity& activity)
      : problem_(problem), job_(job), activity_(activity), generator_(job.most_seconds) {
    result_.tallies.resize(problem.variants.size());
  }

  CheckResult Run() && {
    if (job_.screen) {
      for (const size_t workload : job_.workloads) Screen(workload);
      return std::move(result_);
    }
    for (size_t list = 0; job_.thorough && list < problem_.fixed.size(); ++list) CheckFixed(list);
    std::set<size_t> workloads(job_.workloads.begin(), job_.workloads.end());
    for (size_t own = 0; own < problem_.workloads.size(); ++own) workloads.insert(own);
    for (const size_t workload : workloads)
      CheckRisingSizes(workload,
                       Has(job_.workloads, workload) ? job_.sizes : std::vector<uint64_t>());
    result_.real_time |= OtherThreadsRan();
    return std::move(result_);
  }

 private:
  bool stopped() const { return !result_.failures.empty() || result_.needs_voters; }

  // Starts anew, since times on one workload say little about the next.
  void ResetForecasts() {
    // A screen makes many inputs, so each one gets less time.
    constexpr int kScreenTimeDivisor = 4;
    generator_ = Forecast(job_.most_seconds / (job_.screen ? kScreenTimeDivisor : 1));
    forecasts_.assign(problem_.variants.size(), Forecast(job_.most_seconds));
    lost_.clear();
  }

  void CheckFixed(size_t list) {
    if (stopped()) return;
    ResetForecasts();
    Origin& origin = activity_.origin = {Origin::kFixed, list};
    const Cases cases = problem_.fixed[list].make();
    for (; origin.index < cases.size() && !stopped(); ++origin.index) {
      Decide(cases[origin.index], job_.variants);
    }
  }

  // Checks one workload at growing sizes, and plans a heat at each size in `goals`.
  void CheckRisingSizes(size_t workload, const std::vector<uint64_t>& goals) {
    ResetForecasts();
    constexpr double kNoGoal = 1e300;  // Stands for an unreachably large size.
    std::vector<uint64_t> tops = goals;
    if (job_.thorough && !job_.sizes.empty())
      tops.push_back(std::min(job_.sizes.back(), kSeededSize));
    for (const uint64_t size :
         Ladder(problem_.least_size, problem_.most_size, tops, job_.thorough)) {
      const auto goal = std::ranges::lower_bound(goals, size);
      const bool raced = goal != goals.end() && *goal == size;
      const double aim = goal != goals.end() ? static_cast<double>(*goal) : kNoGoal;
      for (const size_t variant : job_.droppable) {
        if (goal != goals.end() && HasPlainlyLost(variant, workload, size, aim))
          lost_.insert(variant);
      }
      // A slow variant skips the random cases of a raced size, since it will answer the pool. If
      // only one size was asked for, it does not: the user may be reproducing a failure.
      Variants candidates = job_.variants;
      std::erase_if(candidates, [&](size_t variant) {
        return lost_.contains(variant) ||
               (raced && goals.size() > 1 && !problem_.variants[variant].steps &&
                forecasts_[variant].Seconds(static_cast<double>(size)) > kLongSeconds);
      });
      if (!stopped() && (!raced || job_.thorough)) CheckDrawn(workload, size, aim, candidates);
      if (!stopped() && raced) result_.plans.push_back(CheckPool(workload, size));
    }
    for (const size_t variant : job_.variants)
      result_.tallies[variant].remembers |= forecasts_[variant].CachesAnswers();
  }

  // Whether a variant that was raced at a smaller size would only hold up the race from here on. It
  // is far behind at this size, grows faster than the size, and would be slow at the size `goal`.
  // Two others have to be left, to check each other.
  bool HasPlainlyLost(size_t variant, size_t workload, uint64_t size, double goal) const {
    constexpr double kFarBehind = 100;
    constexpr double kLeastRisePerDoubling = 3;
    const auto seconds = [&](size_t which, double factor = 1) {
      return forecasts_[which].Seconds(factor * static_cast<double>(size));
    };
    // The time to prepare is in a forecast but not in a rank, and declared steps are another scale.
    const auto is_comparable = [&](size_t which) {
      const Problem::Variant& about = problem_.variants[which];
      return !about.prepares && !about.steps && !about.yardstick;
    };
    if (!is_comparable(variant) || result_.plans.empty() ||
        result_.plans.back().workload != workload ||
        forecasts_[variant].Seconds(goal) < kLongSeconds ||
        seconds(variant, 2) < kLeastRisePerDoubling * seconds(variant))
      return false;
    std::multiset<double> times;
    for (const size_t other : job_.timed) {
      if (is_comparable(other) && Has(job_.variants, other)) times.insert(seconds(other));
    }
    return times.size() > 2 && seconds(variant) > kFarBehind * *times.begin() &&
           *std::next(times.begin()) < kFarBehind * *times.begin();
  }

  // Checks one workload up to kScreenedSize. If it is a pattern, this also looks for blowups, and
  // goes on to larger sizes.
  void Screen(size_t workload) {
    if (stopped()) return;
    ResetForecasts();
    // A blowup replaces an earlier one only if it is this much worse. Less may be noise.
    constexpr double kClearlyWorse = 1.5;
    const size_t plain = PlainOf(problem_, workload);
    const uint64_t top = std::clamp(kScreenedSize, problem_.least_size, problem_.most_size);
    activity_.Enter(kNoIndex);
    activity_.generator_may_fail = true;
    activity_.origin = {Origin::kDrawn, workload, problem_.least_size};
    if (!TakesDraws(problem_, workload)) return;
    Variants candidates = job_.variants;
    // A variant that did not get past the smallest size of the plain workload skips its patterns.
    std::erase_if(candidates, [&](size_t variant) {
      return workload != plain && reached_[{plain, variant}] <= problem_.least_size &&
             top > problem_.least_size;
    });
    for (const uint64_t size : Ladder(problem_.least_size, top, {top}, true))
      CheckDrawn(workload, size, static_cast<double>(top), candidates);
    for (const size_t variant : candidates) {
      const uint64_t size = reached_[{workload, variant}];
      if (stopped() || workload == plain || size == 0 || size > reached_[{plain, variant}])
        continue;
      const std::optional<Blowup> blowup =
          FindBlowup(problem_, variant, workload, size, job_.seed, activity_);
      if (blowup && blowup->factor > kClearlyWorse * result_.blowups[variant].factor)
        result_.blowups[variant] = *blowup;
    }
    if (workload != plain) ScreenLargeSizes(workload, candidates);
  }

  // Some bugs need a large patterned input: a narrow counter overflows only on many equal keys.
  // There are many patterns, so only the variants whose calls are quick go on to these sizes.
  void ScreenLargeSizes(size_t pattern, Variants candidates) {
    for (const uint64_t size : Ladder(problem_.least_size, problem_.most_size, job_.sizes, false)) {
      const bool worth_trying = std::has_single_bit(size) || Has(job_.sizes, size);
      if (size <= kScreenedSize || !worth_trying) continue;
      const auto scale = static_cast<double>(size);
      std::erase_if(candidates, [&](size_t variant) {
        return !problem_.variants[variant].steps &&
               forecasts_[variant].Seconds(scale) > kQuickSeconds;
      });
      if (candidates.empty() || generator_.Seconds(scale) > kQuickSeconds) return;
      CheckDrawn(pattern, size, scale, candidates);
    }
  }

  // Checks random cases of one size. `goal` is the size that the climb is heading for.
  void CheckDrawn(size_t workload, uint64_t size, double goal, Variants candidates) {
    // The test for shared buffers makes many calls, so only a small and quick case gets it.
    constexpr uint64_t kMostAliasingSize = 64;
    constexpr double kMostAliasingSeconds = 1e-3;
    if (generator_.FarOutOfReach(goal)) return;
    std::erase_if(candidates, [&](size_t variant) {
      return !problem_.variants[variant].steps && forecasts_[variant].FarOutOfReach(goal);
    });
    Origin& origin = activity_.origin = {Origin::kDrawn, workload, size};
    Random random = StreamOf(origin, job_.seed);
    // A size that was asked for gets more time, since the user may be reproducing a failure.
    const double deadline = Now() + (goal == static_cast<double>(size) ? 1 : kRungSeconds);
    const size_t count = job_.thorough && size <= (job_.screen ? kSeeds : kSeededSize) ? kSeeds : 1;
    for (; origin.index < count && !stopped(); ++origin.index) {
      if (!generator_.WhyUnaffordable(static_cast<double>(size)).empty()) return;
      const auto make = [&, first = random] {
        return MakeInput(problem_, workload, size, random = first);
      };
      const double start = Now();
      const Variants voters = Decide(Generate(random), candidates);
      for (const size_t voter : voters) reached_[{workload, voter}] = size;
      if (job_.thorough && !job_.screen && origin.index == 0 && size <= kMostAliasingSize &&
          !stopped() && Now() < start + kMostAliasingSeconds)
        RequireOwnInputs(problem_, voters, make, activity_);
      if (Now() > deadline) return;
    }
  }

  // Doubles the pool until it is large enough to time, or too costly to make, and checks each new
  // case. The `followers` are the variants that can still afford the whole pool.
  Plan CheckPool(size_t workload, uint64_t size) {
    const std::string objection =
        generator_.WhyUnaffordable(static_cast<double>(size), "generating one input");
    Plan plan = {workload, size, 0, 0, std::vector<Portion>(problem_.variants.size())};
    if (!objection.empty()) {
      for (Portion& portion : plan.portions) portion.skipped = objection;
      return plan;
    }
    Origin& origin = activity_.origin = {Origin::kPooled, workload, size};
    Random random = StreamOf(origin, job_.seed);
    spent_.assign(problem_.variants.size(), 0);
    Variants followers = job_.variants;
    Cases pool;
    double items = 0;
    double bytes = 0;
    for (bool full = false; !full && !followers.empty();) {
      const double start = Now();
      ResetPeakBytes();
      bytes -= PeakBytes();
      for (size_t more = std::max<size_t>(pool.size(), 1); more > 0 && items < kPoolItems; --more) {
        origin.index = pool.size();
        items += Items(problem_, {&pool.emplace_back(Generate(random)), 1}, size);
      }
      bytes += PeakBytes();
      plan.make_seconds += Now() - start;

      std::erase_if(followers, [&](size_t variant) {
        if (plan.cases > 0) return PortionBySteps(problem_.variants[variant], pool) < pool.size();
        std::string& skipped = plan.portions[variant].skipped;
        skipped = lost_.contains(variant)
                      ? "too far behind: over 100 times as slow as the fastest; see --full"
                      : WhyUnaffordable(variant, pool[0]);
        return !skipped.empty();
      });
      for (; plan.cases < pool.size(); ++plan.cases) {
        origin.index = plan.cases;
        const Variants voters = Decide(pool[plan.cases], followers);
        for (const size_t variant : voters) plan.portions[variant].checked |= voters.size() > 1;
        if (stopped()) return plan;
      }
      full = Measure(pool, followers, plan) || items >= kPoolItems || pool.size() >= kPoolCases ||
             bytes > kPoolBytes || plan.make_seconds > kMakeSeconds;
    }
    if (job_.thorough) FindRecall(pool, random, plan);
    return plan;
  }

  // Finds the variants that cache their answers, and marks their portions as `fresh`. If any timed
  // variant was far slower when it first saw the cases in `met`, each is timed twice on new cases.
  void FindRecall(const Cases& met, Random& random, Plan& plan) {
    constexpr double kSuspectSlowdown = 2.5;  // Of the first answers, over a later pass.
    const auto suspect = [&](size_t variant) {
      const Portion& portion = plan.portions[variant];
      return spent_[variant] > kSuspectSlowdown * portion.run_seconds + portion.prepare_seconds &&
             portion.cases > 0;
    };
    if (std::ranges::none_of(job_.timed, suspect)) return;
    Cases pool;
    for (const size_t variant : job_.timed) {
      Portion& portion = plan.portions[variant];
      if (portion.cases == 0 || !Has(job_.variants, variant) || portion.run_seconds > kLongSeconds)
        continue;
      // Variants that only read their inputs can share one new pool for their first trial.
      bool consumed = problem_.variants[variant].consumes;
      Portion first;
      const double recall = CachingSpeedup([&] {
        if (std::exchange(consumed, true)) pool.clear();
        while (pool.size() < portion.cases) pool.push_back(Generate(random));
        const auto cases = std::span(pool).first(portion.cases);
        if (PortionBySteps(problem_.variants[variant], cases) < cases.size()) return 1.0;
        // A pass over the old cases comes first, so that both timings start from the same state of
        // the heap and the cache.
        const auto work = [&](Portion& taken) {
          Time(variant, std::span(met).first(portion.cases), taken);
          return Time(variant, cases, taken);
        };
        Portion again;
        const double first_work = work(first);
        return first_work < kMeasurableSeconds ? 1 : first_work / work(again);
      });
      portion.fresh = recall > 0 || forecasts_[variant].CachesAnswers();
      if (recall > 0) portion.run_seconds = first.run_seconds;
    }
  }

  // Times the followers on the pool so far, and drops those that have had their portion. Returns
  // whether the pool has grown enough.
  bool Measure(const Cases& pool, Variants& followers, Plan& plan) {
    constexpr int kFirstAnswersFactor = 10;  // The limit of `spent_`, in units of kPortionSeconds.
    double fastest = std::numeric_limits<double>::infinity();
    double preparing = 0;
    std::erase_if(followers, [&](size_t variant) {
      Portion& portion = plan.portions[variant];
      portion.cases = pool.size();
      if (!Has(job_.timed, variant)) return spent_[variant] > kPortionSeconds;
      // A slow variant need not run again: checking has shown its time, and an earlier heat has
      // shown whether it waits.
      if (spent_[variant] > kLongSeconds && pool.size() == 1 && !result_.plans.empty() &&
          !problem_.variants[variant].prepares) {
        portion.run_seconds = spent_[variant];
      } else {
        Time(variant, pool, portion);
      }
      fastest = std::min(fastest, portion.run_seconds);
      preparing = std::max(preparing, portion.prepare_seconds);
      // A variant that caches its answers is slow only the first time, so that time counts too.
      return portion.run_seconds > kPortionSeconds ||
             spent_[variant] > kFirstAnswersFactor * kPortionSeconds + 2 * portion.prepare_seconds;
    });
    if (job_.timed.empty()) return followers.size() < 2;
    return fastest >= job_.sample_seconds || preparing > kMakeSeconds;
  }

  // Times one pass and stores the times in `portion`. It uses the thread's CPU time, which other
  // processes do not inflate, unless a variant waits or uses threads. Returns the seconds of work,
  // which leave out the wait for threads to wake.
  double Time(size_t variant, std::span<const Case> pool, Portion& portion) {
    activity_.Enter(variant);
    const std::unique_ptr<detail::Loop> loop = problem_.variants[variant].loop(pool);
    const double start = Now();
    loop->Prepare();
    portion.prepare_seconds = Now() - start;
    const long waits = VoluntarySwitches();
    const double process = ProcessSeconds();
    const double thread = ThreadSeconds();
    loop->Run();
    portion.run_seconds = ThreadSeconds() - thread;
    const double real = Now() - start - portion.prepare_seconds;
    result_.real_time |= VoluntarySwitches() > waits && real > 2 * portion.run_seconds;
    if (result_.real_time || OtherThreadsRan()) portion.run_seconds = real;
    return OtherThreadsRan() ? ProcessSeconds() - process : portion.run_seconds;
  }

  // Makes the next input of the current origin. Watch may repeat the call, so each call starts from
  // the same random state.
  Case Generate(Random& random) {
    activity_.Enter(kNoIndex);
    const Origin& origin = activity_.origin;
    return generator_.Watch(static_cast<double>(origin.size), [&, start = random] {
      return MakeInput(problem_, origin.source, origin.size, random = start);
    });
  }

  // What a variant's time is predicted from: its declared steps, or else the size.
  double Scale(size_t variant, const Case& input) const {
    const auto& steps = problem_.variants[variant].steps;
    return steps ? steps(input) : static_cast<double>(activity_.origin.size);
  }

  // Why the variant cannot afford this input, or an empty string if it can.
  std::string WhyUnaffordable(size_t variant, const Case& input) const {
    const std::string objection = TooManySteps(problem_.variants[variant], input);
    return objection.empty() ? forecasts_[variant].WhyUnaffordable(Scale(variant, input))
                             : objection;
  }

  // Casts the variant's answer as its vote. Throws Misuse if it is seen to change the shared input.
  void Ask(size_t variant, const Case& input, double scale, Vote& vote) {
    // Up to this size, an input is printed before and after the call, to detect a change.
    constexpr uint64_t kMostWatchedSize = 16;
    const auto call = [&] {
      activity_.Enter(variant);
      return problem_.variants[variant].answer(input);
    };
    if (activity_.origin.kind == Origin::kFixed) return vote.Cast(variant, call());
    const Origin& origin = activity_.origin;
    const bool watched =
        origin.kind == Origin::kDrawn && origin.index == 0 && origin.size <= kMostWatchedSize;
    const std::string before = watched ? problem_.show_input(input) : "";
    const double start = Now();
    vote.Cast(variant, forecasts_[variant].Watch(scale, call));
    if (watched && problem_.show_input(input) != before) {
      throw detail::Misuse(
          problem_.variants[variant].name +
          " changed the input that all variants share. Hold the data by value, not "
          "through a pointer or a view, and take Input& to work on a copy");
    }
    if (!spent_.empty()) spent_[variant] += Now() - start;
  }

  // Asks each invited variant that can afford the case for its answer, and records a failure for
  // those that lose the vote. Returns the variants that were asked at first.
  Variants Decide(const Case& input, const Variants& invited) {
    const Origin& origin = activity_.origin;
    const bool pooled = origin.kind == Origin::kPooled;
    const double most_steps = pooled ? std::max(job_.most_steps, kCheckedSteps) : job_.most_steps;
    Vote vote(kReference, [&](const detail::Answer& expected, const detail::Answer& got) {
      detail::Mismatch mismatch;
      return problem_.differ(input, expected, got, problem_.tolerance, mismatch);
    });
    Variants voters;
    for (const size_t variant : invited) {
      if (problem_.variants[variant].yardstick) continue;
      const double scale = Scale(variant, input);
      const bool affordable = (!problem_.variants[variant].steps || scale <= most_steps) &&
                              forecasts_[variant].WhyUnaffordable(scale).empty();
      if (affordable || (pooled && Has(job_.timed, variant))) {
        Ask(variant, input, scale, vote);
        voters.push_back(variant);
      } else {
        ++result_.tallies[variant].spared;
      }
    }
    for (const size_t variant : voters) {
      ++(voters.size() > 1 ? result_.tallies[variant].checked : result_.tallies[variant].unchecked);
    }
    const bool lone = voters.size() == 1 && !(pooled && origin.index > 0);
    if (vote.split()) Settle(input, vote);
    result_.needs_voters = job_.more_voters && (lone || vote.tied());
    return voters;
  }

  // Settles a disagreement. That is worth more time, so every variant that can answer at all votes.
  void Settle(const Case& input, Vote& vote) {
    for (const size_t variant : job_.variants) {
      const bool able =
          !problem_.variants[variant].yardstick && WhyUnaffordable(variant, input).empty();
      if (able && !vote.HasVoted(variant)) Ask(variant, input, Scale(variant, input), vote);
    }
    if (vote.tied() && job_.more_voters) return;
    for (const Vote::Loser& loser : vote.Losers()) {
      Failure failure = {.kind = Failure::kWrong, .hint = loser.hint};
      DescribeMismatch(problem_, input, loser.expected, loser.got, failure);
      result_.failures.push_back({loser.voter, activity_.origin, failure, loser.against});
    }
  }

  const Problem& problem_;
  const CheckJob& job_;
  Activity& activity_;
  CheckResult result_;
  // The costs of the generator and of each variant, on the current workload.
  Forecast generator_;
  std::vector<Forecast> forecasts_;
  // The variants that have plainly lost on it. They never return, since a forecast that has missed
  // some sizes could let in a call that takes far too long.
  std::set<size_t> lost_;
  // The largest size that was answered, by workload and variant.
  std::map<std::pair<size_t, size_t>, uint64_t> reached_;
  std::vector<double> spent_;  // Each variant's seconds on the current pool.
};

}  // namespace

CheckResult Check(const Problem& problem, const CheckJob& job, Activity& activity) {
  return Checker(problem, job, activity).Run();
}

}  // namespace algorace
