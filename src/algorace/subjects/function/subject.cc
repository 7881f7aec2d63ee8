#include "algorace/subjects/function/subject.h"

#include <algorithm>
#include <cmath>

#include "algorace/os/parallel.h"
#include "algorace/subjects/function/verify.h"

namespace algorace {
namespace {

// An interruption can cost a tenth of a sample, but it seldom hits the same place twice. So a round
// times the pool in slices, and each slice counts with the better of two times. If one pass of all
// sides takes kTwiceSeconds or more, each slice is timed only once.
constexpr double kSliceSeconds = 2.5e-5;
constexpr double kMostSlices = 16;
constexpr double kTwiceSeconds = 0.1;
constexpr double kShortestPassSeconds = 1e-8;

// Lists one worker's slices for a round, with the sides interleaved. The numbers of slices and
// passes decide how warm the cache is, so they are the same for all sides and follow from the
// fastest. Only a variant that is far slower gets fewer passes.
std::vector<Slice> Slices(const std::vector<VariantSide>& sides, const Round& round,
                          const Worker& worker) {
  constexpr int kFarSlower = 100;  // Times the fastest variant's pass.
  double fastest = 1;
  double seconds = 0;
  for (const size_t side : round.order) {
    const Portion& portion = sides[side].portion;
    fastest = std::clamp(portion.run_seconds, kShortestPassSeconds, fastest);
    seconds += portion.prepare_seconds + portion.run_seconds;
  }
  const auto parts = static_cast<size_t>(std::clamp(fastest / kSliceSeconds, 1.0, kMostSlices));
  std::vector<Slice> slices;
  for (size_t step = 0; step < (seconds < kTwiceSeconds ? 2 : 1) * parts; ++step) {
    for (const size_t side : round.order) {
      auto [its_worker, slice, portion] = sides[side];
      if (its_worker != &worker || (slice.fresh && step >= parts)) continue;
      slice.repeated = seconds < kTwiceSeconds;
      slice.first = step % parts * slice.cases / parts;
      slice.cases = (step % parts + 1) * slice.cases / parts - slice.first;
      const bool consumes = worker.problem.variants[slice.variant].consumes;
      const double pass = portion.run_seconds + (consumes ? portion.prepare_seconds : 0);
      slice.passes =
          std::llround(std::max(1.0, kSliceSeconds / std::max(fastest, pass / kFarSlower)));
      if (slice.fresh) slice.passes = 1;
      if (slice.cases > 0) slices.push_back(slice);
    }
  }
  return slices;
}

// Sums one side's slices into times per item. Of slices with the same cases, the fastest counts.
Sample BestOf(const VariantSide& side, const std::vector<Slice>& slices,
              const std::vector<Amounts>& timed) {
  std::map<size_t, Amounts> best;
  for (size_t i = 0; i < slices.size(); ++i) {
    if (slices[i].variant != side.whole.variant) continue;
    for (auto& [metric, amount] : best.try_emplace(slices[i].first, timed[i]).first->second)
      amount = std::min(amount, timed[i].at(metric));
  }
  Amounts sum;
  for (const auto& [first, amounts] : best) {
    for (const auto& [metric, amount] : amounts) sum[metric] += amount;
  }
  Sample sample;
  for (const Metric metric : {Metric::kTime, Metric::kParallelCpuTime})
    sample.amounts[metric] = sum[metric] / sum[Metric::kIterations];
  sample.amounts[Metric::kCallTime] = sum[Metric::kTime] / static_cast<double>(side.whole.cases);
  if (!side.worker->problem.variants[side.whole.variant].prepares) return sample;
  sample.amounts[Metric::kPrepareTime] = sum[Metric::kPrepareTime] / sum[Metric::kIterations];
  sample.amounts[Metric::kPrepareCallTime] =
      sum[Metric::kPrepareTime] / static_cast<double>(side.whole.cases);
  return sample;
}

// Samples as many passes as fill the round's seconds. Under Callgrind, it counts a single pass,
// over no more cases than take a moment without it.
Sample ProfileSide(const VariantSide& side, const Round& round, uint64_t seed) {
  constexpr double kCountedSeconds = 0.01;
  constexpr double kMostWarmUpSeconds = 0.002;
  const Portion& portion = side.portion;
  const double pass = std::max(portion.run_seconds, kShortestPassSeconds);
  Slice slice = side.whole;
  if (!round.counted) {
    const bool consumes = side.worker->problem.variants[slice.variant].consumes;
    const double passes = round.seconds / (pass + (consumes ? portion.prepare_seconds : 0));
    if (!slice.fresh) slice.passes = std::max(std::llround(passes), 1LL);
    return side.worker->TakeSamples(slice, seed, round.sharing != Sharing::kAnyCore);
  }
  const auto cases = static_cast<double>(slice.cases);
  slice.cases = static_cast<size_t>(std::clamp(cases * kCountedSeconds / pass, 1.0, cases));
  const bool warms_up = pass < kMostWarmUpSeconds && !slice.fresh;
  return side.worker->Count(std::vector(warms_up ? 2 : 1, slice), seed, Callgrind::kProfile).back();
}

}  // namespace

Samples VariantSubject::Profile(const Round& round) const {
  std::vector<Sample> profiled(round.order.size());
  // Counts do not depend on the machine's load, so they can be taken in parallel.
  InParallel(profiled.size(), round.counted ? UsableCores().size() : 1, [&](size_t index) {
    try {
      profiled[index] = ProfileSide(sides_[round.order[index]], round, seed_);
    } catch (const Stopped&) {
      throw;
    } catch (const Error& error) {
      profiled[index].uncountable = error.what();
    }
  });
  Samples samples;
  for (const size_t side : round.order) samples.emplace(side, std::move(profiled[samples.size()]));
  return samples;
}

Samples VariantSubject::Take(const Round& round) {
  if (round.stage == Stage::kProfiled) return Profile(round);
  Samples samples;
  // Each worker is started once, when the first of its sides is due, and times all of them.
  for (const size_t due : round.order) {
    if (samples.contains(due)) continue;
    const Worker& worker = *sides_[due].worker;
    const TimeJob job = {Slices(sides_, round, worker), seed_, round.core};
    const Reply<std::vector<Amounts>> reply = worker.Time(job);
    if (reply.fault && reply.fault->variant == kNoIndex) ThrowGeneratorFault(worker, *reply.fault);
    for (const size_t side : round.order) {
      if (sides_[side].worker != &worker) continue;
      if (!reply.fault) {
        samples[side] = BestOf(sides_[side], job.slices, reply.value);
      } else if (reply.fault->variant == sides_[side].whole.variant) {
        faults_[side] = *reply.fault;
        samples[side].failure = reply.fault->failure;
        return samples;
      }
    }
  }
  return samples;
}

}  // namespace algorace
