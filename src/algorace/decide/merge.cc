#include "algorace/decide/merge.h"

#include <algorithm>
#include <map>

#include "absl/strings/str_format.h"
#include "algorace/decide/rules.h"

namespace algorace {
namespace {

// The shards into which one run was split.
struct ShardSet {
  std::string file;            // The file of the first shard that was given.
  std::vector<size_t> copies;  // How many times each shard was given.
};

void AddNew(const std::vector<std::string>& more, std::vector<std::string>& lines) {
  for (const std::string& line : more) {
    if (std::ranges::count(lines, line) == 0) lines.push_back(line);
  }
}

std::string Range(const GateResult& job) {
  return job.base_commit.value_or(Commit()).Short() + ".." +
         job.head_commit.value_or(Commit()).Short();
}

}  // namespace

GateResult Merge(const std::vector<std::pair<std::string, GateResult>>& jobs) {
  std::map<Identity, size_t> copies;
  for (const auto& [file, job] : jobs) {
    if (job.bisection) throw Error(file + " is a bisection, which cannot be merged");
    for (const Finding& finding : job.findings) ++copies[finding.identity()];
  }
  GateResult all = jobs[0].second;
  all.findings.clear();
  all.shard = all.shards = 0;
  all.shard_set.clear();
  all.allow_inconclusive =
      std::ranges::any_of(jobs, [](const auto& job) { return job.second.allow_inconclusive; });
  std::map<std::string, ShardSet> sets;
  for (const auto& [file, job] : jobs) {
    for (Finding finding : job.findings) {
      if (copies[finding.identity()] > 1) finding.Note("from " + file);
      all.findings.push_back(std::move(finding));
    }
    for (const auto list :
         {&GateResult::warnings, &GateResult::advice, &GateResult::repeat, &GateResult::accept})
      AddNew(job.*list, all.*list);
    if (Range(job) != Range(all))
      all.warnings.push_back(file + " is on other commits than " + jobs[0].first + ": " +
                             Range(job) + ".");
    if (job.machine.cpu != all.machine.cpu)
      all.warnings.push_back(file + " was judged on " + job.machine.cpu + ".");
    if (!ComparedAnything(job) && !job.all_new)
      all.findings.push_back(
          {.name = file, .threshold = all.threshold, .note = "it compared nothing"});
    all.identical &= job.identical;
    all.all_new &= job.all_new;
    all.unobserved |= job.unobserved;
    all.links = std::min(all.links, job.links);
    all.allow_inconclusive &= CommandStatus(job) != kInconclusiveStatus;
    if (job.shard == 0) continue;
    const std::string key = absl::StrFormat("%s %s %d", Range(job), job.shard_set, job.shards);
    ++sets.try_emplace(key, ShardSet{file, std::vector<size_t>(job.shards)})
          .first->second.copies[job.shard - 1];
  }
  for (const auto& [key, set] : sets) {
    const size_t most = std::ranges::max(set.copies);
    for (size_t i = 0; i < set.copies.size(); ++i) {
      if (set.copies[i] == most) continue;
      all.findings.push_back(
          {.name = absl::StrFormat("shard %d/%d", i + 1, set.copies.size()),
           .threshold = all.threshold,
           .note = "it belongs with " + set.file + ", and is not among the files"});
      all.allow_inconclusive = false;
    }
  }
  PutWorstFirst(all.findings);
  return all;
}

}  // namespace algorace
