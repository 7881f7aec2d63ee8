#include "algorace/gate/observer.h"

#include <algorithm>

#include "algorace/base/quote.h"
#include "algorace/revision/history.h"

namespace algorace {
namespace {

namespace fs = std::filesystem;

constexpr double kShortestSeconds = 1e-6;
constexpr int kTriesUnderStrace = 8;  // For a subject that fails now and then.

}  // namespace

Round TrialRound(std::vector<size_t> sides, Stage stage, double deadline) {
  return {{stage, kShortestSeconds, false, Sharing::kAnyCore}, std::move(sides), -1, deadline};
}

Observer::Observer(const Build& base, const Build& head, const GateRules& rules)
    : builds_{&base, &head}, rules_(rules) {
  if (head.top.empty()) return;
  if (!rules.allow_outside) outside_.emplace(base, head);
  for (size_t i = 0; i < head.suites.size(); ++i) {
    if (base.failed() || !Made(base.suites[i]))
      RequireAdded({head.suites[i].path}, head.suites[i].name);
  }
}

Sampler Observer::Watch(Sampler sampler, const std::string& label) {
  if (builds_[kHead]->top.empty()) return sampler;
  return [this, sampler = std::move(sampler), label, seen = false](const Round& round) mutable {
    std::map<size_t, Sample> samples = sampler(round);
    if (seen || samples[kHead].failure) return samples;
    Observe(sampler, label, samples[kBase].failure, round.deadline);
    seen = !samples[kBase].failure;  // BASE gets more tries, and one of them may succeed.
    return samples;
  };
}

void Observer::Observe(const Sampler& sampler, const std::string& label, const Failure& of_base,
                       double deadline) {
  if (!of_base) working.push_back(sampler);
  const bool needed = outside_ || of_base;
  if (!CanTrace()) {
    if (needed) unobserved_ = "strace is not installed, or is not allowed to trace";
    return;
  }
  std::array<FileUses, 2> used;
  for (const size_t side : {kBase, kHead}) {
    if (side == kBase && of_base) continue;
    Sample sample;
    for (int tries = 0; tries == 0 || (sample.failure && tries < kTriesUnderStrace); ++tries)
      sample = sampler(TrialRound({side}, Stage::kTraced, deadline))[side];
    if (sample.failure && needed)
      unobserved_ = "under strace, " + Quote(label, 100) + " " + Summary(sample.failure);
    used[side] = std::move(sample.files);
    for (const auto& [file, use] : used[side]) {
      if (use.opened() && IsWithin(file, builds_[side]->top)) own_files[side].insert(file);
    }
  }
  if (outside_) outside_->CheckRun(label, used);

  const Build& base = *builds_[kBase];
  const Build& head = *builds_[kHead];
  if (!of_base || !head.record) return;
  std::vector<fs::path> lacking;
  for (const auto& [file, use] : used[kHead]) {
    const bool own = head.record->sources.contains(file) || head.record->Wrote(file);
    if (own && IsWithin(file, head.top) && !exists(base.top / file.lexically_relative(head.top)))
      lacking.push_back(file);
  }
  // Otherwise BASE has all that it takes, and the change repairs it or adds a benchmark to it.
  if (!lacking.empty() || of_base.kind == Failure::kUnstartable) RequireAdded(lacking, label);
}

// A build that goes wrong can exit 0, and one that is asked for a target that is yet to come fails.
// So its status says nothing, and what counts is whether BASE's sources know of what it lacks.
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
