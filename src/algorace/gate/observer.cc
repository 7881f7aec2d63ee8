#include "algorace/gate/observer.h"

#include <algorithm>

#include "algorace/base/quote.h"
#include "algorace/decide/timing.h"
#include "algorace/git/history.h"
#include "algorace/os/terminal.h"

namespace algorace {
namespace {

namespace fs = std::filesystem;

constexpr double kShortestSeconds = 1e-6;
constexpr int kTriesOfAFlakyRun = 8;

}  // namespace

Round TrialRound(std::vector<size_t> sides, Stage stage, double deadline) {
  return {{stage, kShortestSeconds, false, Sharing::kAnyCore}, std::move(sides), -1, deadline};
}

Observer::Observer(const Build& base, const Build& head, const GateRules& rules)
    : builds_{&base, &head},
      rules_(rules),
      same_inputs_(base, head),
      // --prepare is not traced, so it may do anything.
      same_so_far_(rules.of_commands.prepare.empty() && same_inputs_.Possible() && CanTrace()) {
  if (head.top.empty()) return;
  if (!rules.allow_outside) outside_.emplace(base, head);
  for (size_t i = 0; i < head.suites.size(); ++i) {
    if (base.failed() || !SuiteExists(base.suites[i]))
      RequireAdded({head.suites[i].path}, head.suites[i].name);
  }
}

class Observer::Watched : public WrappedSubject {
 public:
  Watched(const SharedSubject& subject, Observer& observer, std::string label)
      : WrappedSubject(subject), subject_(subject), observer_(observer), label_(std::move(label)) {}

  Samples Take(const Round& round) override {
    Samples samples = inner().Take(round);
    if (seen_ || samples[kHead].failure) return samples;
    const Failure of_base = samples[kBase].failure;
    const std::array<Failure, 2> failures =
        observer_.Observe(inner(), label_, round.deadline, of_base);
    for (const size_t side : {kBase, kHead}) samples[side].failure = failures[side];
    seen_ = !of_base;  // BASE gets more tries, and one of them may succeed.
    if (seen_) observer_.working.push_back(subject_);
    return samples;
  }

 private:
  SharedSubject subject_;
  Observer& observer_;
  std::string label_;
  bool seen_ = false;
};

SharedSubject Observer::Watch(SharedSubject subject, const std::string& label, bool any_length) {
  ++watched_;
  if (any_length) benchmarks_.emplace_back(subject, label);
  if (builds_[kHead]->top.empty() && !same_so_far_) return subject;
  return std::make_shared<Watched>(subject, *this, label);
}

bool Observer::ShowSameInputs(double deadline) {
  if (!same_so_far_ || working.size() < watched_) return false;
  BeginStage();
  double done = 0;
  // Nothing is timed, so the sides may run together, on any cores.
  const Round round = {{Stage::kTraced, kFullLengthSeconds}, {kBase, kHead}, -1, deadline};
  for (const auto& [subject, label] : benchmarks_) {
    ShowProgress(done++ / static_cast<double>(benchmarks_.size()), "watching " + label);
    Samples samples = subject->Take(round);
    if (!same_inputs_.Hold(samples[kBase].observed, samples[kHead].observed)) return false;
  }
  return true;
}

std::array<Failure, 2> Observer::Observe(Subject& subject, const std::string& label,
                                         double deadline, const Failure& of_base) {
  if (!CanTrace()) {
    if (outside_ || of_base) unobserved_ = "strace is not installed, or is not allowed to trace";
    return {of_base, {}};
  }
  const Observed head = Trace(subject, kHead, label, deadline);
  const Observed base = of_base ? Observed() : Trace(subject, kBase, label, deadline);
  if (outside_) outside_->CheckRun(label, {base.files, head.files});
  same_so_far_ = same_so_far_ && same_inputs_.Hold(base, head);
  if (!of_base) {
    // A crash that BASE has too may be meant, as in a death test.
    for (const int signal : head.crashes) {
      if (base.crashes.contains(signal)) continue;
      return {Failure(),
              {.kind = Failure::kCrashed,
               .amount = static_cast<double>(signal),
               .where = "in a process that it started"}};
    }
    return {};
  }
  // BASE failed. If it has every file that HEAD used, then the change repairs it, or adds a
  // benchmark to its suite.
  const std::vector<fs::path> lacking = LackingInBase(head.files);
  if (!lacking.empty() || of_base.kind == Failure::kUnstartable) RequireAdded(lacking, label);
  // The missing files count as the cause only if BASE fails on every retry. Otherwise it is flaky.
  if (lacking.empty() || of_base.kind != Failure::kExited) return {of_base, {}};
  for (int tries = 0; tries < kTriesOfAFlakyRun; ++tries) {
    if (!subject.Take(TrialRound({kBase}, Stage::kShort, deadline))[kBase].failure)
      return {of_base, {}};
  }
  return {Failure{Failure::kAbsent}, {}};
}

Observed Observer::Trace(Subject& subject, size_t side, const std::string& label, double deadline) {
  for (int tries = 1;; ++tries) {
    const Sample sample = subject.Take(TrialRound({side}, Stage::kTraced, deadline))[side];
    if (sample.failure && tries < kTriesOfAFlakyRun) continue;
    if (sample.failure && outside_)
      unobserved_ = "under strace, " + Quote(label, 100) + " " + Summary(sample.failure);
    for (const auto& [file, use] : sample.observed.files) {
      if (use.opened() && IsWithin(file, builds_[side]->top)) own_files[side].insert(file);
    }
    return sample.observed;
  }
}

// The files that HEAD used and BASE lacks. Only sources and products of the build count, and not
// what a run writes.
std::vector<fs::path> Observer::LackingInBase(const FileUses& of_head) const {
  const Build& head = *builds_[kHead];
  std::vector<fs::path> lacking;
  for (const auto& [file, use] : of_head) {
    if (!head.record || !IsWithin(file, head.top)) continue;
    if ((head.record->sources.contains(file) || head.record->Wrote(file)) &&
        !exists(builds_[kBase]->top / file.lexically_relative(head.top)))
      lacking.push_back(file);
  }
  return lacking;
}

// Throws unless the change is what adds the files that BASE lacks. The exit status of BASE's build
// cannot tell: a broken build can exit 0, and a sound one fails if it is asked for a target that
// does not exist yet. So the files count as new if HEAD's sources mention one of them, and BASE's
// sources mention none of those that are built.
void Observer::RequireAdded(const std::vector<fs::path>& lacking, const std::string& label) const {
  const std::optional<BuildRecord>& base = builds_[kBase]->record;
  const std::optional<BuildRecord>& head = builds_[kHead]->record;
  if (!base || rules_.bisecting) return;
  const auto known_to = [](const BuildRecord& side, const fs::path& file) {
    return Mentions(side.git, side.commit, file.stem());
  };
  const auto old = std::ranges::find_if(lacking, [&](const fs::path& file) {
    return !head->sources.contains(file) && known_to(*base, file);
  });
  if (old == lacking.end() && std::ranges::any_of(lacking, std::bind_front(known_to, *head)))
    return;
  if (!base->failure.empty()) base->ThrowFailure();
  if (lacking.empty())
    throw Error("BASE cannot start " + Quote(label, 100) + ", and the change does not add it");
  const fs::path& file = old != lacking.end() ? *old : lacking[0];
  throw Unbuildable("the build of BASE exited 0, but did not make " +
                        file.lexically_relative(builds_[kHead]->folder).string() +
                        ", and the change is not what adds that",
                    base->end_of_log);
}

void Observer::Report(GateResult& result) const {
  if (unobserved_.empty()) return;
  result.unobserved = true;
  result.findings.push_back({.name = "the files that ran",
                             .threshold = rules_.threshold,
                             .note = "they are unknown, since " + unobserved_});
  result.advice.emplace_back(
      "The gate passes only if it has seen that each side runs its own code. Install strace, or "
      "vouch for that yourself with --allow-outside.");
}

}  // namespace algorace
