#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "absl/strings/str_format.h"
#include "algorace/gate/gate.h"
#include "algorace/gate/inquiry.h"
#include "algorace/os/elf.h"

namespace algorace {
namespace {

// Without a budget, later looks may go on for the longest of these.
constexpr double kLeastSeconds = 45;
constexpr double kSecondsPerBenchmark = 10;
constexpr double kTimesFirstLooks = 2;

constexpr size_t kMostExplained = 3;

class ExecutableGate {
 public:
  ExecutableGate(const Suite& base, const Suite& head, const GateRules& rules,
                 const GateListener& listener)
      : base_(base), head_(head), rules_(rules), listener_(listener) {}

  GateResult Run() && {
    if (rules_.metrics.NeedsValgrind()) RequireValgrind();
    List();
    try {
      if (rules_.budget) StopAt(start_ + *rules_.budget);
      Probe();
      Decide();
    } catch (const Stopped&) {  // What is decided stands.
    }
    for (const Inquiry& inquiry : inquiries_) {
      if (!inquiry.phantom()) result_.findings.push_back(inquiry.Conclude());
    }
    Conclude(rules_, result_);
    if (rules_.metrics.time) WarnOfAlignment();
    Advise();
    Explain();
    return std::move(result_);
  }

 private:
  void StopAt(double deadline) { base_.deadline = head_.deadline = deadline; }

  void List() {
    std::map<std::string, Benchmark> benchmarks;
    const auto list = [&](const Suite& suite) {
      std::set<std::string> names;
      for (const Benchmark& benchmark : suite.List(rules_.filter)) {
        if (!rules_.only.empty() && !rules_.only.contains(benchmark.UniqueName())) continue;
        benchmarks[*names.insert(benchmark.UniqueName()).first] = benchmark;
      }
      return names;
    };
    const std::set<std::string> in_base = list(base_);
    const std::set<std::string> in_head = list(head_);
    for (const std::string& name : SelectShard(in_base, in_head, rules_)) {
      inquiries_.emplace_back(name,
                              Pairs(in_base.contains(name) ? &base_ : nullptr,
                                    in_head.contains(name) ? &head_ : nullptr, benchmarks[name]),
                              rules_, kGateErrorRate / static_cast<double>(benchmarks.size()));
    }
  }

  void Probe() {
    bool compared = false;
    for (Inquiry& inquiry : inquiries_) {
      listener_.progress(0, "trying " + inquiry.name());
      const std::optional<Pair> pair = inquiry.Probe();
      if (pair && !std::exchange(compared, true))
        CompareLibraries(pair->base.context, pair->head.context, result_);
    }
    listener_.forecast(SecondsAhead());
  }

  // Every benchmark gets its first look before any gets its second.
  void Decide() {
    // Within a budget, the quickest go first, so that as many as possible are decided.
    if (rules_.budget) std::ranges::sort(inquiries_, {}, &Inquiry::SecondsAhead);
    for (size_t look = 0;
         look < rules_.most_looks && std::ranges::any_of(inquiries_, &Inquiry::open); ++look) {
      for (Inquiry& inquiry : inquiries_) {
        if (!inquiry.open()) continue;
        listener_.progress(Spent() / (Spent() + SecondsAhead()), inquiry.name());
        inquiry.Advance();
      }
      if (look > 0 || rules_.budget) continue;
      StopAt(start_ + std::max({kLeastSeconds, kTimesFirstLooks * Spent(),
                                kSecondsPerBenchmark * static_cast<double>(inquiries_.size())}));
    }
  }

  double Spent() const { return Now() - start_; }

  double SecondsAhead() const {
    double seconds = 0;
    for (const Inquiry& inquiry : inquiries_) seconds += inquiry.SecondsAhead();
    return seconds;
  }

  // A section is aligned as strictly as anything in it.
  void WarnOfAlignment() {
    const auto loose = [](const Suite& suite) {
      const std::optional<Section> code = ReadSection(suite.path, ".text");
      return code && code->alignment < 64;
    };
    if (!loose(base_) && !loose(head_)) return;
    result_.warnings.push_back(absl::StrFormat(
        "The functions of %s are not aligned, so unchanged code can gain or lose 10%% by landing "
        "at another address. Build both sides with -falign-functions=64.",
        !loose(head_)   ? "BASE"
        : !loose(base_) ? "HEAD"
                        : "both sides"));
  }

  void Advise() {
    const auto undecided = [](const Finding& finding) { return ExitStatus(finding) == 3; };
    if (InterruptGuard::Interrupted()) {
      result_.warnings.emplace_back("The run was interrupted.");
    } else if (SecondsAhead() > 0 && std::ranges::any_of(result_.findings, undecided)) {
      result_.advice.push_back(
          absl::StrFormat("Time ran out after %.3g s. The next look at what is inconclusive needs "
                          "about --budget %.0f.",
                          Spent(), std::ceil(1.25 * (Spent() + SecondsAhead()))));
    } else if (std::ranges::any_of(result_.findings, undecided)) {
      result_.advice.emplace_back(
          "A larger --budget would not decide what is inconclusive. Try another --metric, a "
          "quieter machine, or a threshold of its own: --threshold 'REGEX=PERCENT'.");
    }
  }

  void Explain() try {
    StopAt(Now() + rules_.explain_seconds);
    size_t left = rules_.explain_seconds > 0 ? kMostExplained : 0;
    for (Finding& finding : result_.findings) {
      if (finding.verdict != Verdict::kSlower && finding.verdict != Verdict::kHeavier) continue;
      if (left-- == 0 || Now() >= head_.deadline || !HasValgrind()) return;
      listener_.progress(1, "explaining " + finding.name);
      finding.explanation = std::ranges::find(inquiries_, finding.name, &Inquiry::name)->Explain();
    }
  } catch (const Stopped&) {  // The verdict stands.
  }

  Suite base_;
  Suite head_;
  const GateRules& rules_;
  const GateListener& listener_;
  const double start_ = Now();
  std::vector<Inquiry> inquiries_;
  GateResult result_;
};

}  // namespace

GateResult GateExecutables(const Suite& base, const Suite& head, const GateRules& rules,
                           const GateListener& listener) {
  return ExecutableGate(base, head, rules, listener).Run();
}

}  // namespace algorace
