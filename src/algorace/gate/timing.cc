#include "algorace/gate/timing.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

#include "absl/strings/str_format.h"

namespace algorace {
namespace {

constexpr size_t kRoundsToPass = 20;  // Fewer would too often miss a quarter of the runs.
constexpr size_t kMostShortRounds = 640;
constexpr size_t kMostPlainRounds = 40;
constexpr double kAlarms = 6;  // Each stage has three: of the median, and two of the outliers.
constexpr double kRareShare = 0.03;  // Of rounds, in which an outlier is put down to the machine.

double MeanRatio(const RawSamples& times) {
  return std::reduce(times.head.begin(), times.head.end()) /
         std::reduce(times.base.begin(), times.base.end());
}

// What one stage shows by itself.
struct Look {
  Change change{};
  double deviation = 0;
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
      MakeChange(times, SequentialMedian(ratios, alarm_rate, kGateErrorRate), stakes.limit),
      Deviation(ratios)};
  Verdict& verdict = look.change.verdict;
  if (verdict == Verdict::kSlower) return look;
  if (times.size() < kRoundsToPass) verdict = Verdict::kInconclusive;

  // Noise throws either side out alike. Outliers that lean to HEAD's side matter if they cost half
  // the threshold, and few rounds leave their cost in doubt.
  const auto rounds = static_cast<double>(times.size());
  for (const double deviations : {2, 6}) {  // Many near ones could hide a few far ones.
    const Outliers out = OutliersOf(ratios, std::max(deviations * look.deviation, threshold));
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

// How much one plain round's ratio may be off: as much as a short one's, or as much as they are off
// the short ones. Runs in turn also meet more drift the longer they are. Two or more give a bound
// of their own, widened about as by Student's t.
double PlainNoise(const SampleTable& table, const Look& quick, const std::vector<double>& ratios) {
  const auto count = static_cast<double>(ratios.size());
  const auto squares = [&](double centre) {
    double sum = 0;
    for (const double ratio : ratios) sum += std::pow(std::log(ratio / centre), 2);
    return sum;
  };
  const double drift = Needs(table) > Sharing::kAtOnce
                           ? std::sqrt(2) * Deviation(table[kBase].Of(Metric::kTime))
                           : 0;
  const double noise =
      std::max({quick.deviation, std::sqrt(squares(quick.change.ratio.value) / count), drift});
  if (count == 1) return noise;
  return std::min(noise, std::sqrt(squares(GeometricMean(ratios)) / (count - 1)) *
                             (1 + 12 / std::pow(count - 1, 2)));
}

// Their mean has to be on the same side of the threshold, and clear of a point beyond it: at a
// threshold of 3%, of 5% to pass and of 1% to fail.
bool PlainAgrees(const SampleTable& table, const Look& quick, double limit) {
  constexpr double kStandardErrors = 3;
  const RawSamples plain = RawOf(table, Metric::kTime, Stage::kPlain);
  const std::vector<double> ratios = Ratios(plain.head, plain.base);
  if (quick.minority)
    return std::log(std::ranges::max(ratios) / quick.change.ratio.value) > quick.minority->far;
  const double over = std::log(MeanRatio(plain) / limit);
  const double lead = quick.change.verdict == Verdict::kSlower ? over : -over;
  const double error = PlainNoise(table, quick, ratios) / std::sqrt(ratios.size());
  return lead >= 0 && lead + std::log(limit) * 2 / 3 >= kStandardErrors * error;
}

Request More(const SampleTable& table, Stage stage) {
  const size_t rounds = table[kBase].Of(Metric::kTime, stage).size();
  // The library overshoots by about this much, with the runs in which it finds its iterations.
  const auto cost = [&](double seconds) {
    return table[kBase].Of(Metric::kRoundSeconds)[0] + 2 * 1.7 * seconds;
  };
  const size_t doublings = std::bit_width(rounds / kRoundsToPass);
  const auto missing = static_cast<double>((kRoundsToPass << doublings) - rounds);
  if (stage == Stage::kPlain) {
    return {{stage, kPlainSeconds},
            1,
            1 + doublings,
            (rounds == 0 ? 1 : missing) * cost(kPlainSeconds)};
  }
  // Longer runs are more precise, so they grow where the first rounds did not decide.
  const double seconds = kShortSeconds * (doublings == 0 ? 1 : doublings < 3 ? 4 : 8);
  return {{stage, seconds},
          1 + rounds / kRoundsToPass,
          1 + doublings,
          missing * cost(seconds) + cost(kPlainSeconds)};
}

}  // namespace

std::optional<Request> JudgeTime(const SampleTable& table, const Stakes& stakes, Finding& finding) {
  const RawSamples short_times = RawOf(table, Metric::kTime);
  const RawSamples plain_times = RawOf(table, Metric::kTime, Stage::kPlain);
  const Look quick = LookAt(short_times, stakes);
  const Look plain = LookAt(plain_times, stakes);
  const bool decided = quick.change.verdict != Verdict::kInconclusive;
  const bool overruled =
      decided && plain_times.size() > 0 && !PlainAgrees(table, quick, stakes.limit);

  const Look& look = overruled ? plain : quick;
  Change& change = finding.time.emplace(look.change);
  change.raw = short_times;
  change.raw_plain = plain_times;
  if (look.minority) {
    finding.Note(
        absl::StrFormat("HEAD was far slower in %d of %d pairs, so its mean is %.2f times BASE's",
                        look.minority->slow, look.change.samples, MeanRatio(look.change.raw)));
  }
  if (overruled) {
    finding.Note(
        absl::StrFormat("by runs of full length; short ones gave %.3f", quick.change.ratio.value));
  }
  if (decided && plain_times.size() == 0) {
    if (change.verdict != Verdict::kSlower) change.verdict = Verdict::kInconclusive;
    return More(table, Stage::kPlain);
  }
  if (change.verdict != Verdict::kInconclusive ||
      change.samples >= (overruled ? kMostPlainRounds : kMostShortRounds))
    return std::nullopt;
  return More(table, overruled ? Stage::kPlain : Stage::kShort);
}

void JudgeRealTime(const SampleTable& table, const Stakes& stakes, Finding& finding) {
  const RawSamples real = RawOf(table, Metric::kRealTime);
  const RawSamples plain = RawOf(table, Metric::kRealTime, Stage::kPlain);
  // A wait that comes now and then shows in a plain round alone, so it has to be plain to see.
  if (plain.head != finding.time->raw_plain.head && plain.base == finding.time->raw_plain.base) {
    NoteRealTime(finding, MakeChange(plain, {MeanRatio(plain), MeanRatio(plain) / 1.2}, 1));
  }
  if (finding.real_time || real.head == finding.time->raw.head || real.size() == 0) return;
  const Estimate ratio =
      SequentialMedian(Ratios(real.head, real.base), stakes.error_rate, kGateErrorRate);
  NoteRealTime(finding, MakeChange(real, ratio, stakes.limit));
}

}  // namespace algorace
