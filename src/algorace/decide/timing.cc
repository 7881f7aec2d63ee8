#include "algorace/decide/timing.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <numeric>

#include "absl/strings/str_format.h"
#include "algorace/measure/noise.h"

namespace algorace {
namespace {

constexpr size_t kRoundsToPass = 20;  // Fewer would too often miss a quarter of the runs.
constexpr size_t kMostShortRounds = 640;
constexpr size_t kMostFullLengthRounds = 40;
constexpr size_t kMostNoisyFullLengthRounds = 120;  // If the noise is over twice the threshold.

// After this many times kRoundsToPass, short rounds get this many times as long, so that less time
// goes to starting processes.
constexpr size_t kLongerRoundsFactor = 4;

// Google Benchmark runs for about this many times as long as it is asked to, with the runs in which
// it finds the number of iterations.
constexpr double kLibraryOvershoot = 1.7;

// An outlier lies this many standard deviations from the median. Both distances are tried, since
// many near outliers could hide a few far ones.
constexpr std::array kOutlierDeviations = {2.0, 6.0};

// Outliers in this share of the rounds are put down to the machine.
constexpr double kRareShare = 0.03;

// Slow outliers matter if they add this share of the threshold to the mean. With n rounds their
// cost is uncertain by about kCostUncertainty / sqrt(n) thresholds.
constexpr double kOutlierCostShare = 0.5;
constexpr double kCostUncertainty = 1.5;

// The likelihood-ratio test compares two hypotheses on either side of the limit: a true ratio of at
// least limit^kSlowerExponent, and one of at most limit^kFasterExponent. At a threshold of 3% those
// are 5% and 1%. One has to be this many times likelier than the other.
constexpr double kSlowerExponent = 5.0 / 3;
constexpr double kFasterExponent = 1.0 / 3;
constexpr double kLeastLikelihoodRatio = 40;

// No feature of the noise is taken to be narrower than this share of the threshold, or than this
// logarithm of a ratio.
constexpr double kLeastNoiseShare = 0.25;
constexpr double kLeastNoiseWidth = 1e-4;

// How many short rounds at the start are left out. The first ran the sides in turn, to see whether
// they can share a core. If they can, it is far noisier than the rest, and often passes for an
// outlier.
size_t RoundsLeftOut(const SampleTable& table) {
  return Needs(table) == Sharing::kAtOnce && table[kBase].Of(Metric::kTime).size() > 1 ? 1 : 0;
}

PairedSamples ShortPairs(const SampleTable& table, Metric clock) {
  PairedSamples pairs = PairsOf(table, clock);
  for (std::vector<double>* times : {&pairs.base, &pairs.head})
    times->erase(times->begin(), times->begin() + static_cast<ptrdiff_t>(RoundsLeftOut(table)));
  return pairs;
}

// What the rounds of one stage show by themselves.
struct StageResult {
  Change change{};
  double deviation = 0;                // The robust deviation of the ratios.
  std::optional<Outliers> minority{};  // If it is slow outliers that keep it from passing.
};

StageResult JudgeStage(const PairedSamples& times, const Criteria& criteria) {
  if (times.size() == 0) return {};
  // Any benchmark can raise a false alarm, so they share that error rate. For a false pass, this
  // one alone has to be misjudged.
  const double alarm_rate = criteria.error_rate / kTestsOfTime;
  const double threshold = std::log(criteria.limit);
  StageResult result = {
      MakeChange(times, times.SequentialInterval(alarm_rate, kGateErrorRate), criteria.limit)};
  const std::vector<double> ratios = times.Ratios();
  const double median = result.change.ratio.value;
  result.deviation = RobustDeviation(ratios, median);
  Verdict& verdict = result.change.verdict;
  if (verdict == Verdict::kSlower) return result;
  if (times.size() < kRoundsToPass) verdict = Verdict::kInconclusive;

  // Noise makes outliers of either side alike, so the sign test tells whether they lean to HEAD.
  const auto rounds = static_cast<double>(times.size());
  for (const double deviations : kOutlierDeviations) {
    const Outliers out =
        OutliersOf(ratios, median, std::max(deviations * result.deviation, threshold));
    if (static_cast<double>(out.slow) - static_cast<double>(out.fast) <= kRareShare * rounds ||
        out.cost <= threshold * (kOutlierCostShare - kCostUncertainty / std::sqrt(rounds)))
      continue;
    result.minority = out;
    const bool sure = out.cost > kOutlierCostShare * threshold &&
                      SequentialPValue(out.fast, out.slow + out.fast) <= alarm_rate;
    verdict = sure ? Verdict::kSlower : Verdict::kInconclusive;
    if (sure) break;
  }
  return result;
}

// Whether the full-length rounds confirm the short ones. Their mean must not lie clearly on the
// other side of the limit, and they have to win the likelihood-ratio test. The shape of their noise
// is taken from the short rounds, but they are often far quieter. So the likelihood of the verdict
// is a mixture of both cases, and that of the opposite verdict always has the full noise. Such a
// mixture keeps the error rate of the test, whichever case is true.
bool FullLengthConfirms(const SampleTable& table, const StageResult& quick,
                        const PairedSamples& full, double limit) {
  const std::vector<double> ratios = full.Ratios();
  const double centre = quick.change.ratio.value;
  if (quick.minority) return std::log(std::ranges::max(ratios) / centre) > quick.minority->far;
  const bool over = centre > limit;
  const double standard_error = quick.deviation / std::sqrt(ratios.size());
  if (std::log(full.MeanRatio() / limit) * (over ? -1 : 1) > standard_error) return false;

  // Runs in turn meet more drift the longer they are.
  const double drift =
      Needs(table) > Sharing::kAtOnce
          ? std::sqrt(2) * RobustDeviation(quick.change.raw.base, quick.change.base)
          : 0;
  const NoiseShape noise(quick.change.raw.Ratios(), centre,
                         std::max({kLeastNoiseShare * std::log(limit), drift, kLeastNoiseWidth}));
  const double low = over ? std::pow(limit, kFasterExponent) : std::max(centre, 1.0);
  const double high = std::min(over ? centre : INFINITY, std::pow(limit, kSlowerExponent));
  const double direction = over ? 1 : -1;
  const double if_as_noisy = noise.Support(ratios, over ? high : low, direction);
  const double if_quiet = noise.QuietSupport(ratios);
  // These are logarithms. The mixture is taken relative to the larger, so that nothing overflows.
  const auto [less, more] = std::minmax(if_as_noisy, if_quiet);
  const double mixture = more + std::log((1 + std::exp(less - more)) / 2);
  const double most_against = mixture - std::log(kLeastLikelihoodRatio);
  return noise.Support(ratios, over ? low : high, -direction, most_against) <= most_against;
}

// The next rounds of a stage. Their priority falls each time that their number doubles.
Request More(const SampleTable& table, Stage stage, double seconds) {
  const size_t rounds = table[kBase].Of(Metric::kTime, stage).size() -
                        (stage == Stage::kShort ? RoundsLeftOut(table) : 0);
  const auto cost = [&](double length) {
    return table[kBase].Of(Metric::kRoundSeconds)[0] +
           2 * kLibraryOvershoot * (length - kShortSeconds);
  };
  const auto doublings = static_cast<size_t>(std::bit_width(rounds / kRoundsToPass));
  const size_t missing =
      stage == Stage::kFullLength && rounds == 0 ? 1 : (kRoundsToPass << doublings) - rounds;
  return {{stage, seconds},
          1 + rounds / kRoundsToPass,
          1 + doublings,
          static_cast<double>(missing) * cost(seconds) +
              (stage == Stage::kShort ? cost(kFullLengthSeconds) : 0)};
}

// A full-length round repeats the heap and stack offsets of a typical short one, which makes it
// less noisy. A slow minority may lie in other placements, though.
Request MoreFullLength(const SampleTable& table, const StageResult& quick) {
  Request request = More(table, Stage::kFullLength, kFullLengthSeconds);
  if (quick.minority) return request;
  const std::vector<double> ratios = quick.change.raw.Ratios();
  std::vector<std::pair<double, size_t>> by_distance;  // From the median, with the round.
  by_distance.reserve(ratios.size());
  for (const double ratio : ratios) {
    const double relative = ratio / quick.change.ratio.value;
    by_distance.emplace_back(std::max(relative, 1 / relative), by_distance.size());
  }
  // The rounds of the nearer half take turns.
  const size_t taken = table[kBase].Of(Metric::kTime, Stage::kFullLength).size();
  const auto chosen =
      by_distance.begin() + static_cast<ptrdiff_t>(taken % ((ratios.size() + 1) / 2));
  std::ranges::nth_element(by_distance, chosen);
  request.effort.placement = RoundsLeftOut(table) + chosen->second;
  request.rounds = 1;
  return request;
}

// The rounds that could still decide a change that is inconclusive.
std::optional<Request> MoreToDecide(const SampleTable& table, const StageResult& quick,
                                    const Change& change, bool by_full_length, double limit) {
  const bool noisy = quick.deviation > 2 * std::log(limit);
  const size_t most_full_length = noisy ? kMostNoisyFullLengthRounds : kMostFullLengthRounds;
  if (change.samples >= (by_full_length ? most_full_length : kMostShortRounds)) return std::nullopt;
  // Short rounds show the shape of the noise at far less cost, so they keep ahead of full-length
  // ones.
  const size_t short_rounds = change.raw.size();
  if (by_full_length &&
      short_rounds >= kRoundsToPass * std::min(change.raw_full_length.size(), kLongerRoundsFactor))
    return MoreFullLength(table, quick);
  const bool longer = short_rounds >= kLongerRoundsFactor * kRoundsToPass;
  return More(table, Stage::kShort, kShortSeconds * (longer ? kLongerRoundsFactor : 1.0));
}

}  // namespace

TimeJudgement JudgeTime(const SampleTable& table, Metric clock, const Criteria& criteria) {
  const PairedSamples short_times = ShortPairs(table, clock);
  const PairedSamples full_times = PairsOf(table, clock, Stage::kFullLength);
  const StageResult quick = JudgeStage(short_times, criteria);
  const bool decided = quick.change.verdict != Verdict::kInconclusive;
  const bool by_full_length = decided && full_times.size() > 0 &&
                              !FullLengthConfirms(table, quick, full_times, criteria.limit);
  const StageResult deciding = by_full_length ? JudgeStage(full_times, criteria) : quick;

  TimeJudgement judgement = {deciding.change};
  Change& change = judgement.change;
  change.raw = short_times;
  change.raw_full_length = full_times;
  const char* const which = clock == Metric::kRealTime ? "in real time, " : "";
  if (deciding.minority) {
    judgement.notes.push_back(absl::StrFormat(
        "%sHEAD was far slower in %d of %d pairs, and its mean is %.2f times BASE's", which,
        deciding.minority->slow, change.samples, deciding.change.raw.MeanRatio()));
  }
  if (by_full_length) {
    judgement.notes.push_back(absl::StrFormat("%sby runs of full length; short ones gave %.3f",
                                              which, quick.change.ratio.value));
  }
  if (decided && full_times.size() == 0) {
    if (change.verdict != Verdict::kSlower) change.verdict = Verdict::kInconclusive;
    judgement.next = MoreFullLength(table, quick);
  } else if (change.verdict == Verdict::kInconclusive) {
    judgement.next = MoreToDecide(table, quick, change, by_full_length, criteria.limit);
  }
  return judgement;
}

bool NeedsRealTime(const SampleTable& table) {
  return std::ranges::any_of(std::array{Stage::kShort, Stage::kFullLength}, [&](Stage stage) {
    const std::vector<double>& real = table[kHead].Of(Metric::kRealTime, stage);
    return !real.empty() && real != table[kHead].Of(Metric::kTime, stage);
  });
}

}  // namespace algorace
