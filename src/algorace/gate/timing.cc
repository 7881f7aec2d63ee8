#include "algorace/gate/timing.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

#include "absl/strings/str_format.h"
#include "algorace/stats/noise.h"

namespace algorace {
namespace {

constexpr size_t kRoundsToPass = 20;  // Fewer would too often miss a quarter of the runs.
constexpr size_t kMostShortRounds = 640;
constexpr size_t kMostPlainRounds = 40;
constexpr size_t kMostNoisyPlainRounds = 120;  // If the noise is over twice the threshold.
constexpr double kPlainOdds = 40;

constexpr double kRareShare = 0.03;  // Of rounds, in which an outlier is put down to the machine.

double MeanRatio(const RawSamples& times) {
  return std::reduce(times.head.begin(), times.head.end()) /
         std::reduce(times.base.begin(), times.base.end());
}

// What one stage shows by itself.
struct Look {
  Change change{};
  std::optional<Outliers> minority{};  // If it is slow outliers that keep it from passing.
};

Look LookAt(const RawSamples& times, const Stakes& stakes) {
  if (times.size() == 0) return {};
  // Any benchmark can raise a false alarm, so they share that error rate. For a false pass, this
  // one alone has to be misjudged.
  const double alarm_rate = stakes.error_rate / kAlarms;
  const double threshold = std::log(stakes.limit);
  const std::vector<double> ratios = Ratios(times.head, times.base);
  Look look = {
      MakeChange(times, SequentialMedian(ratios, alarm_rate, kGateErrorRate), stakes.limit)};
  Verdict& verdict = look.change.verdict;
  if (verdict == Verdict::kSlower) return look;
  if (times.size() < kRoundsToPass) verdict = Verdict::kInconclusive;

  // Noise throws either side out alike. Outliers that lean to HEAD's side matter if they cost half
  // the threshold, and few rounds leave their cost in doubt.
  const auto rounds = static_cast<double>(times.size());
  const double deviation = Deviation(ratios);
  for (const double deviations : {2, 6}) {  // Many near ones could hide a few far ones.
    const Outliers out = OutliersOf(ratios, std::max(deviations * deviation, threshold));
    if (static_cast<double>(out.slow) - static_cast<double>(out.fast) <= kRareShare * rounds ||
        out.cost <= threshold * (0.5 - 1.5 / std::sqrt(rounds)))
      continue;
    look.minority = out;
    const bool sure =
        out.cost > threshold / 2 && SequentialChance(out.fast, out.slow + out.fast) <= alarm_rate;
    verdict = sure ? Verdict::kSlower : Verdict::kInconclusive;
    if (sure) break;
  }
  return look;
}

// They agree when their mean is not plainly across the limit from the short rounds, and they are
// far likelier from there than from the other side. At a threshold of 3%, that starts at 5% for a
// pass and at 1% for a failure. Their noise is taken to be like that of the short ones.
bool PlainAgrees(const SampleTable& table, const Look& quick, const RawSamples& plain,
                 double limit) {
  const std::vector<double> ratios = Ratios(plain.head, plain.base);
  if (quick.minority)
    return std::log(std::ranges::max(ratios) / quick.change.ratio.value) > quick.minority->far;
  const double centre = quick.change.ratio.value;
  const bool over = centre > limit;
  const std::vector<double> short_ratios = Ratios(quick.change.raw.head, quick.change.raw.base);
  const double error = Deviation(short_ratios) / std::sqrt(ratios.size());
  if (std::log(MeanRatio(plain) / limit) * (over ? -1 : 1) > error) return false;

  // Runs in turn meet more drift the longer they are.
  const double drift =
      Needs(table) > Sharing::kAtOnce ? std::sqrt(2) * Deviation(quick.change.raw.base) : 0;
  const NoiseShape noise(short_ratios, centre, std::max({std::log(limit) / 4, drift, 1e-4}));
  const double low = over ? std::cbrt(limit) : std::max(centre, 1.0);
  const double high = std::min(over ? centre : INFINITY, std::pow(limit, 5.0 / 3));
  const double lead = noise.Support(ratios, high, 1) - noise.Support(ratios, low, -1);
  return (over ? lead : -lead) >= std::log(kPlainOdds);
}

// The next rounds of a stage.
Request More(const SampleTable& table, Stage stage, double seconds) {
  const size_t rounds = table[kBase].Of(Metric::kTime, stage).size();
  // The library overshoots by about this much, with the runs in which it finds its iterations.
  const auto cost = [&](double length) {
    return table[kBase].Of(Metric::kRoundSeconds)[0] + 2 * 1.7 * (length - kShortSeconds);
  };
  const auto doublings = static_cast<size_t>(std::bit_width(rounds / kRoundsToPass));
  const size_t missing =
      stage == Stage::kPlain && rounds == 0 ? 1 : (kRoundsToPass << doublings) - rounds;
  return {{stage, seconds},
          1 + rounds / kRoundsToPass,
          1 + doublings,
          static_cast<double>(missing) * cost(seconds) +
              (stage == Stage::kShort ? cost(kPlainSeconds) : 0)};
}

// A plain round repeats the heap and stack offsets of a typical short one, which makes it less
// noisy. A slow minority may lie in other placements, though.
Request MorePlain(const SampleTable& table, const Look& quick) {
  Request request = More(table, Stage::kPlain, kPlainSeconds);
  if (quick.minority) return request;
  const std::vector<double> ratios = Ratios(quick.change.raw.head, quick.change.raw.base);
  std::vector<size_t> rounds(ratios.size());
  std::iota(rounds.begin(), rounds.end(), 0);
  std::ranges::sort(rounds, {}, [&](size_t round) {
    return std::abs(std::log(ratios[round] / quick.change.ratio.value));
  });
  const size_t taken = RawOf(table, Metric::kTime, Stage::kPlain).size();
  request.effort.placement = rounds[taken % ((rounds.size() + 1) / 2)];
  request.rounds = 1;
  return request;
}

}  // namespace

std::optional<Request> JudgeTime(const SampleTable& table, Metric clock, const Stakes& stakes,
                                 Finding& finding) {
  const RawSamples short_times = RawOf(table, clock);
  const RawSamples plain_times = RawOf(table, clock, Stage::kPlain);
  const Look quick = LookAt(short_times, stakes);
  const Look plain = LookAt(plain_times, stakes);
  const bool decided = quick.change.verdict != Verdict::kInconclusive;
  const bool overruled =
      decided && plain_times.size() > 0 && !PlainAgrees(table, quick, plain_times, stakes.limit);

  const Look& look = overruled ? plain : quick;
  const bool real = clock == Metric::kRealTime;
  const char* const which = real ? "in real time, " : "";
  Change& change = (real ? finding.real_time : finding.time).emplace(look.change);
  change.raw = short_times;
  change.raw_plain = plain_times;
  if (look.minority) {
    finding.Note(absl::StrFormat(
        "%sHEAD was far slower in %d of %d pairs, so its mean is %.2f times BASE's", which,
        look.minority->slow, look.change.samples, MeanRatio(look.change.raw)));
  }
  if (overruled) {
    finding.Note(absl::StrFormat("%sby runs of full length; short ones gave %.3f", which,
                                 quick.change.ratio.value));
  }
  if (decided && plain_times.size() == 0) {
    if (change.verdict != Verdict::kSlower) change.verdict = Verdict::kInconclusive;
    return MorePlain(table, quick);
  }
  const bool noisy =
      Deviation(Ratios(short_times.head, short_times.base)) > 2 * std::log(stakes.limit);
  const size_t most_plain = noisy ? kMostNoisyPlainRounds : kMostPlainRounds;
  if (change.verdict != Verdict::kInconclusive ||
      change.samples >= (overruled ? most_plain : kMostShortRounds))
    return std::nullopt;
  // Short rounds show the shape of the noise at far less cost.
  if (overruled && short_times.size() >= kRoundsToPass * std::min<size_t>(plain_times.size(), 4))
    return MorePlain(table, quick);
  // Where many rounds did not decide, fewer and longer ones spend less on starting processes.
  return More(table, Stage::kShort,
              kShortSeconds * (short_times.size() < 4 * kRoundsToPass ? 1 : 4));
}

bool NeedsRealTime(const SampleTable& table) {
  return std::ranges::any_of(std::array{Stage::kShort, Stage::kPlain}, [&](Stage stage) {
    const std::vector<double>& real = table[kHead].Of(Metric::kRealTime, stage);
    return !real.empty() && real != table[kHead].Of(Metric::kTime, stage);
  });
}

}  // namespace algorace
