#include "algorace/gate/after_others.h"

#include <algorithm>

#include "absl/strings/str_format.h"
#include "algorace/gate/timing.h"

namespace algorace {
namespace {

constexpr size_t kRoundsPerException = 8;
constexpr size_t kMostCompanyRounds = 80;

constexpr Request kInCompany = {
    {Stage::kCompany, kShortSeconds / 5, false, Sharing::kAnyCore}, 1, 1};

}  // namespace

std::optional<Request> JudgeAfterOthers(const SampleTable& table, const Stakes& stakes,
                                        Finding& finding) {
  Change& change = *finding.time;
  if (table[kHead].Lacks(Stage::kCompany) || change.verdict == Verdict::kSlower)
    return std::nullopt;
  change.raw_company = RawOf(table, Metric::kTime, Stage::kCompany);
  const std::vector<double> ratios = Ratios(change.raw_company.head, change.raw_company.base);
  const double alone = Middle(Ratios(change.raw.head, change.raw.base));
  const bool passes = change.verdict > Verdict::kInconclusive;
  const double limit = stakes.limit;
  const auto under = std::ranges::count_if(ratios, [&](double ratio) { return ratio <= limit; });
  if (static_cast<size_t>(under) * kRoundsPerException > ratios.size()) return std::nullopt;
  if (!passes)
    return ratios.size() < kRoundsPerException ? std::optional(kInCompany) : std::nullopt;

  change.verdict = Verdict::kInconclusive;
  if (ratios.empty()) return kInCompany;
  const Estimate ratio = SequentialMedian(ratios, stakes.error_rate / kAlarms, kGateErrorRate);
  if (ratio.low <= limit && ratios.size() < kMostCompanyRounds) return kInCompany;
  finding.Note(
      absl::StrFormat("after other benchmarks in one process; by itself it gave %.3f", alone));
  if (ratio.low > limit) change.verdict = Verdict::kSlower;
  change.ratio = ratio;
  change.base = Middle(change.raw_company.base);
  change.head = change.base * ratio.value;
  change.samples = ratios.size();
  return std::nullopt;
}

std::optional<Request> DoubtCounts(const SampleTable& table, std::string& blind) {
  const Side& head = table[kHead];
  if (head.Lacks(Stage::kCompany)) return std::nullopt;
  const std::vector<double>& times = head.Of(Metric::kTime, Stage::kCompany);
  if (!times.empty() && std::ranges::min(times) < 3 * *head.Typical(Metric::kTime))
    return std::nullopt;
  if (times.size() < 3) return kInCompany;
  blind = "it does far more after other benchmarks than by itself, where it is counted";
  return std::nullopt;
}

}  // namespace algorace
