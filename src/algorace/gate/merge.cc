#include "algorace/gate/merge.h"

#include <algorithm>
#include <map>

#include "absl/strings/str_format.h"
#include "algorace/gate/rules.h"

namespace algorace {
namespace {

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
  std::map<uint64_t, std::vector<size_t>> shards;  // By their number, how often each is there.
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
    if (job.shard > 0) ++shards.try_emplace(job.shards, job.shards).first->second[job.shard - 1];
  }
  for (const auto& [count, seen] : shards) {
    const size_t most = std::ranges::max(seen);
    for (size_t i = 0; i < count; ++i) {
      if (seen[i] == most) continue;
      all.findings.push_back({.name = absl::StrFormat("shard %d/%d", i + 1, count),
                              .threshold = all.threshold,
                              .note = "its verdict is not among the files"});
    }
  }
  PutWorstFirst(all.findings);
  return all;
}

}  // namespace algorace
