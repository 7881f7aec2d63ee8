#include "algorace/subjects/profile/sampler.h"

#include <algorithm>
#include <fstream>
#include <memory>
#include <span>

#include "absl/strings/str_cat.h"
#include "algorace/base/build.h"
#include "algorace/os/elf.h"
#include "algorace/os/pattern.h"
#include "algorace/os/spool.h"
#include "algorace/subjects/profile/sample_log.h"

namespace algorace {
namespace {

// Reads a process's record into `log`. Most of the file is a hole, which is left unread.
void ReadLog(const std::filesystem::path& path, SampleLog& log) {
  std::ifstream file(path, std::ios::binary);
  file.read(reinterpret_cast<char*>(&log), offsetof(SampleLog, stacks));
  if (!file) log.phases = {};
  log.stack_count = file ? std::min(log.stack_count, log.stacks.size()) : 0;
  file.read(reinterpret_cast<char*>(log.stacks.data()),
            static_cast<std::streamsize>(log.stack_count * sizeof(SampleLog::Stack)));
}

// Translates an address in the process's memory. A return address is that of the instruction after
// the call, so the byte before it is taken.
CodeAddress InFile(const SampleLog& log, const void* pointer, bool is_return_address) {
  const uintptr_t address = reinterpret_cast<uintptr_t>(pointer) - (is_return_address ? 1 : 0);
  const SampleLog::Object* nearest = nullptr;
  for (const SampleLog::Object& object : log.objects) {
    if (address < object.end && (nearest == nullptr || object.end < nearest->end))
      nearest = &object;
  }
  if (nearest == nullptr || address < nearest->bias) return {"unknown code"};
  return {nearest->path.data(), address - nearest->bias};
}

void AddStack(const SampleLog& log, const SampleLog::Stack& stack, CallGraph& graph) {
  if (stack.depth <= SampleLog::kOwnFrames) return;
  CodeAddress callee = InFile(log, stack.frames[SampleLog::kOwnFrames], false);
  ++graph.costs[callee];
  for (size_t frame = SampleLog::kOwnFrames + 1; frame < stack.depth; ++frame) {
    const CodeAddress caller = InFile(log, stack.frames[frame], true);
    ++graph.calls[{caller, callee}];
    callee = caller;
  }
}

// Whether the phase begins where Google Benchmark starts its timer.
bool IsTimedPhase(const SampleLog& log, const SampleLog::Phase& phase,
                  std::map<std::string, FunctionTable>& tables) {
  static const Pattern kStartsTimer("benchmark.*(StartTimer|ResumeTiming|StartKeepRunning)");
  return std::ranges::any_of(phase.readers, [&](const void* reader) {
    if (reader == nullptr) return false;
    const auto [object, offset] = InFile(log, reader, true);
    return kStartsTimer.FoundIn(tables.try_emplace(object, object).first->second.At(offset).name);
  });
}

// Time off the processor counts as waiting only if the run blocked, and was not just preempted.
Amounts SharesOf(const Usage& usage, double seconds) {
  if (usage.cpu_seconds <= 0) return {};
  const double blocked = usage.waits == 0 ? 0 : seconds - usage.cpu_seconds - usage.queued_seconds;
  return {{Metric::kWaitingShare, std::max(blocked / seconds, 0.0)},
          {Metric::kSystemShare, std::max(usage.system_seconds / usage.cpu_seconds, 0.0)},
          {Metric::kPageFaultRate, static_cast<double>(usage.page_faults) / usage.cpu_seconds}};
}

}  // namespace

void Sampler::Launch(std::vector<std::string>& environment, std::vector<std::string>& preloads,
                     bool fine_clock) const {
  static const std::shared_ptr<const Spool> kLibrary = Spooled(kSampler);
  environment.push_back(
      absl::StrCat(kSampleFolderVariable, "=", absolute(folder_.path()).string()));
  if (fine_clock) environment.push_back(absl::StrCat(kFineClockVariable, "=1"));
  preloads.insert(preloads.begin(), kLibrary->path());
}

Sample Sampler::OfTimedLoops() const {
  const auto log = std::make_unique<SampleLog>();
  std::map<std::string, FunctionTable> tables;
  Sample sample;
  Usage usage;
  double seconds = 0;
  for (const std::filesystem::path& file : std::filesystem::directory_iterator(folder_.path())) {
    ReadLog(file, *log);
    for (size_t index = 0; index < log->phases.size(); ++index) {
      const SampleLog::Phase& phase = log->phases[index];
      if (!IsTimedPhase(*log, phase, tables)) continue;
      seconds += phase.seconds;
      usage.cpu_seconds += phase.user_seconds + phase.system_seconds;
      usage.system_seconds += phase.system_seconds;
      usage.page_faults += phase.page_faults;
      usage.waits += phase.waits;
      for (const SampleLog::Stack& stack : std::span(log->stacks).first(log->stack_count)) {
        if (stack.phase == index) AddStack(*log, stack, sample.graph);
      }
    }
  }
  sample.amounts = SharesOf(usage, seconds);
  return sample;
}

Sample Sampler::OfEverything(const Usage& usage, double seconds) const {
  const auto log = std::make_unique<SampleLog>();
  Sample sample = {{}, SharesOf(usage, seconds)};
  for (const std::filesystem::path& file : std::filesystem::directory_iterator(folder_.path())) {
    ReadLog(file, *log);
    for (const SampleLog::Stack& stack : std::span(log->stacks).first(log->stack_count))
      AddStack(*log, stack, sample.graph);
  }
  return sample;
}

}  // namespace algorace
