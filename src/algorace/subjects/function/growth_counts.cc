#include "algorace/subjects/function/growth_counts.h"

#include <algorithm>
#include <array>
#include <bit>

#include "algorace/base/decimal.h"
#include "algorace/check/forecast.h"
#include "algorace/subjects/count/callgrind.h"
#include "algorace/subjects/function/slices.h"

namespace algorace {
namespace {

// The most instructions that one call may take. The first limit, which takes under a second, holds
// once the order of growth is clear. The others hold while it is unclear, and while the slope is
// still changing.
constexpr double kCallInstructions = 3e7;
constexpr double kUnclearInstructions = 4 * kCallInstructions;
constexpr double kRisingInstructions = 20 * kCallInstructions;

constexpr double kMostCountedSteps = 1e6;  // Of one call, where counts are per declared step.
constexpr double kRungInstructions = 5e6;  // Up to this, a size gets several inputs.
// Above this size, a pattern is followed only while it grows faster than the plain workload.
constexpr uint64_t kSizeToGain = 1024;

std::string Beginning(const std::string& input) {
  constexpr size_t kExampleBytes = 200;
  return input.size() <= kExampleBytes ? input : input.substr(0, kExampleBytes) + "...";
}

// The steps are short at first, where an exponential variant has to be stopped in time.
uint64_t NextSize(uint64_t size) {
  constexpr uint64_t kShortStepsBelow = 64;
  const uint64_t power = std::bit_floor(size);
  return size < kShortStepsBelow && size < power + power / 2 ? power + power / 2 : 2 * power;
}

// Whether the series grew faster than the plain one over its last two steps, on a log-log scale.
bool Gains(const Series& series, const Series& plain) {
  constexpr double kLeastSlopeGain = 0.02;
  const size_t last = series.sizes.size() - 1;
  return series.sizes.size() > 2 &&
         Slope(series, last - 2, last) > Slope(plain, last - 2, last) + kLeastSlopeGain;
}

double MostInstructions(const Series& series) {
  if (MayStillRise(series)) return kRisingInstructions;
  return NearestOrder(series) ? kCallInstructions : kUnclearInstructions;
}

class GrowthCounter {
 public:
  GrowthCounter(const Problem& problem, const GrowthJob& job, Activity& activity)
      : problem_(problem),
        variant_(problem.variants[job.variant]),
        job_(job),
        activity_(activity) {}

  // Counts the instructions of a call at each size. For a pattern, `plain` is the series of its
  // plain workload, and otherwise it is null.
  Series CountInstructions(size_t workload, const Series* plain) {
    Series series = {WorkloadNames(problem_)[workload]};
    constexpr int kMostPatternInputs = 4;  // At one size.
    constexpr int kMostPlainInputs = 16;
    constexpr int kSignificantDigits = 6;
    Curve making(1);
    Curve calling(1);
    Case largest;
    for (const uint64_t size : Sizes(workload)) {
      const auto scale = static_cast<double>(size);
      const double predicted = std::max(making.At(scale), calling.At(scale));
      if (predicted > kCallInstructions && predicted > MostInstructions(series)) break;
      if (plain && (series.sizes.size() == plain->sizes.size() ||
                    (size > kSizeToGain && series.sizes.size() > 2 && !Gains(series, *plain))))
        break;
      const double most = series.sizes.empty() ? 1 : plain ? kMostPatternInputs : kMostPlainInputs;
      const double count = std::clamp(std::floor(kRungInstructions / predicted), 1.0, most);
      Cases cases;
      making.Record(scale, Count([&] { cases = Make(workload, size, count + 1); }) / (count + 1));
      const auto too_long = [&](const Case& input) {
        return variant_.steps(input) > (job_.per_step ? kMostCountedSteps : kCallInstructions);
      };
      if (variant_.steps && std::ranges::any_of(cases, too_long)) break;

      // The first case is the warm-up. Counting an empty loop gives the overhead to subtract.
      const double net =
          Calls(std::span(cases).first(1), std::span(cases).subspan(1)) - Calls({}, {});
      series.sizes.push_back(size);
      calling.Record(scale, std::max(net / count, 1.0));
      const double divisor = job_.per_step ? StepsOf(std::span(cases).subspan(1)) : count;
      series.amounts.push_back(
          RoundToSignificant(std::max(net, count) / divisor, kSignificantDigits));
      AddQuantities(std::span(cases).subspan(1), series);
      largest = cases.back();
    }
    activity_.Enter(kNoIndex);
    if (plain && Gains(series, *plain)) series.example = Beginning(problem_.show_input(largest));
    return series;
  }

  // Counts the peak bytes of the heap at each size, apart from the input and from its copy if the
  // variant works on one. It takes the maximum over several inputs, since a container's capacity
  // may double by chance.
  Series CountBytes(size_t workload) {
    Series series = {WorkloadNames(problem_)[workload]};
    for (const uint64_t size : Sizes(workload)) {
      constexpr uint64_t kLargeSize = 1 << 16;
      constexpr int kLargeInputs = 4;
      constexpr int kSmallInputs = 12;
      const Cases cases = Make(workload, size, size > kLargeSize ? kLargeInputs : kSmallInputs);
      long most = 0;
      for (const Case& input : cases) {
        const std::unique_ptr<detail::Loop> loop = variant_.loop({&input, 1});
        if (!variant_.prepares) loop->Prepare();
        TakeHeapPeak();
        const long before = TakeHeapPeak();
        if (variant_.prepares) loop->Prepare();
        loop->Run();
        if (&input != cases.data())
          most = std::max(most, TakeHeapPeak() - before);  // The first input is a warm-up.
      }
      if (TakeHeapPeak() == 0) break;  // The program has an allocator of its own.
      series.sizes.push_back(size);
      series.amounts.push_back(static_cast<double>(most));
    }
    return series;
  }

 private:
  std::vector<uint64_t> Sizes(size_t workload) const {
    std::vector<uint64_t> sizes = job_.sizes;
    if (job_.ceilings.contains(workload))
      std::erase_if(sizes, [&](uint64_t size) { return size >= job_.ceilings.at(workload); });
    return sizes;
  }

  void AddQuantities(std::span<const Case> cases, Series& series) {
    activity_.Enter(kNoIndex);
    series.quantities.resize(problem_.quantities.size());
    for (size_t i = 0; i < problem_.quantities.size(); ++i) {
      const Problem::Quantity& quantity = problem_.quantities[i];
      double sum = 0;
      for (const Case& input : cases) sum += quantity.of(input);
      if (!(sum >= 0 && std::isfinite(sum)))
        throw detail::Misuse("the quantity " + quantity.name + " is negative or not finite");
      series.quantities[i].push_back(sum / static_cast<double>(cases.size()));
    }
  }

  double StepsOf(std::span<const Case> cases) const {
    double steps = 0;
    for (const Case& input : cases) steps += variant_.steps(input);
    return std::max(steps, 1.0);
  }

  Cases Make(size_t workload, uint64_t size, double count) {
    activity_.Enter(kNoIndex);
    activity_.origin = {Origin::kDrawn, workload, size};
    Cases cases = MakePool(problem_, workload, size, StreamOf(activity_.origin, job_.seed),
                           static_cast<size_t>(count), INFINITY);
    activity_.Enter(job_.variant);
    return cases;
  }

  // Counts the instructions of a pass over `cases`. The warm-up pays for the variant's one-time
  // setup, and leaves the allocator in the state that later calls find.
  double Calls(std::span<const Case> warm_up, std::span<const Case> cases) {
    const std::array loops = {variant_.loop(warm_up), variant_.loop(cases)};
    for (const std::unique_ptr<detail::Loop>& loop : loops) loop->Prepare();
    loops[0]->Run();
    activity_.Beat();
    return Count([&] { loops[1]->Run(); });
  }

  double Count(const std::function<void()>& work) {
    StartCounting();
    work();
    StopCounting();
    try {
      return TakeOwnCount(job_.dumps, ++dumps_);
    } catch (const Error& error) {
      throw detail::Misuse(error.what());  // It is no fault of the variant.
    }
  }

  const Problem& problem_;
  const Problem::Variant& variant_;
  const GrowthJob& job_;
  Activity& activity_;
  size_t dumps_ = 0;
};

}  // namespace

// Callgrind finds these by name. Their bodies differ so that the compiler cannot merge them.
[[gnu::noinline]] void StartCounting() { asm volatile("nop" ::: "memory"); }
[[gnu::noinline]] void StopCounting() { asm volatile("nop; nop" ::: "memory"); }

std::vector<uint64_t> DoublingSizes(const Problem& problem, uint64_t top) {
  std::vector<uint64_t> sizes;
  for (uint64_t size = 1; size != 0 && size <= top; size = NextSize(size)) {
    if (Allows(problem, size)) sizes.push_back(size);
  }
  return sizes;
}

std::vector<Series> CountGrowth(const Problem& problem, const GrowthJob& job, Activity& activity) {
  activity.generator_may_fail = true;
  GrowthCounter counter(problem, job, activity);
  if (job.dumps.empty()) return {counter.CountBytes(job.workloads[0])};
  std::vector<Series> all = {counter.CountInstructions(job.workloads[0], nullptr)};
  if (job.per_step) {
    for (const size_t workload : std::span(job.workloads).subspan(1))
      all.push_back(counter.CountInstructions(workload, nullptr));
    return all;
  }
  if (all[0].sizes.empty() || !TakesDraws(problem, job.workloads[0])) return all;
  for (const size_t pattern : std::span(job.workloads).subspan(1)) {
    Series series = counter.CountInstructions(pattern, all.data());
    if (Gains(series, all[0])) all.push_back(std::move(series));
  }
  return all;
}

}  // namespace algorace
