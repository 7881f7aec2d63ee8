#include "algorace/check/blowup.h"

#include <algorithm>

#include "algorace/measure/intervals.h"
#include "algorace/os/resources.h"

namespace algorace {
namespace {

constexpr double kLeastFactor = 10;
constexpr double kShortestReading = 1e-7;  // Seconds. It keeps a ratio of times finite.
constexpr double kLeastSeconds = 5e-5;     // Far more than it takes to read the clock.

}  // namespace

// Compares the pattern's minimum of up to three times with the plain workload's median. Noise only
// adds time, so the minimum guards against a false alarm.
double BlowupFactor(const std::function<double()>& patterned,
                    const std::function<double()>& plain) {
  double seconds = patterned();
  if (seconds < kLeastSeconds) return 0;
  const double usual = Median({plain(), plain(), plain()});
  for (int again = 0; again < 2 && seconds >= kLeastFactor * usual; ++again)
    seconds = std::min(seconds, patterned());
  return seconds >= std::max(kLeastSeconds, kLeastFactor * usual) ? seconds / usual : 0;
}

std::optional<Blowup> FindBlowup(const Problem& problem, size_t variant, size_t workload,
                                 uint64_t size, uint64_t seed, Activity& activity) {
  const Problem::Variant& subject = problem.variants[variant];
  const auto timer = [&](size_t source) {
    Origin origin = {Origin::kDrawn, source, size};
    return [&, origin, random = StreamOf(origin, seed)]() mutable {
      activity.Enter(kNoIndex);
      activity.origin = origin;
      const Cases input = {MakeInput(problem, origin.source, size, random)};
      ++origin.index;
      if (!TooManySteps(subject, input[0]).empty()) return 1.0;
      activity.Enter(variant);
      const std::unique_ptr<detail::Loop> loop = subject.loop(input);
      if (!subject.prepares) loop->Prepare();
      const double start = ThreadSeconds();
      if (subject.prepares) loop->Prepare();
      loop->Run();
      return std::max(ThreadSeconds() - start, kShortestReading);
    };
  };
  const double factor = BlowupFactor(timer(workload), timer(PlainOf(problem, workload)));
  if (factor == 0) return std::nullopt;
  activity.Enter(kNoIndex);
  const Case slow = Recreate(problem, {Origin::kDrawn, workload, size}, seed).input;
  return Blowup{workload, size, factor, problem.show_input(slow)};
}

}  // namespace algorace
