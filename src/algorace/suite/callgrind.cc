#include "algorace/suite/callgrind.h"

#include <algorithm>
#include <filesystem>
#include <span>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "algorace/base/quote.h"
#include "algorace/os/process.h"

namespace algorace {
namespace {

constexpr size_t kLargestDump = size_t{1} << 30;

// A process starts a log named by its number, and its dumps add .1, .2 and so on to that number.
std::vector<long> Processes(const std::filesystem::path& folder) {
  std::vector<long> processes;
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    processes.push_back(std::atol(entry.path().filename().c_str()));
  }
  std::ranges::sort(processes);
  return processes;
}

}  // namespace

void Callgrind::Launch(std::vector<std::string>& words, const std::string& start,
                       const std::vector<std::string>& stops) const {
  const std::string file = absl::StrReplaceAll(folder_.path().string(), {{"%", "%%"}}) + "/%p";
  for (const std::string& stop : stops) words.insert(words.begin(), "--dump-before=" + stop);
  if (!start.empty()) words.insert(words.begin(), "--zero-before=" + start);
  words.insert(words.begin(), {"env",
                               "LD_BIND_NOW=1",  // Keeps the linker out of the timed loop.
                               "valgrind",
                               "--command-line-only=yes",  // No VALGRIND_OPTS, and no .valgrindrc.
                               "--tool=callgrind", "--quiet", "--vgdb=no", "--trace-children=yes",
                               "--compress-strings=no", "--compress-pos=no",
                               simulate_branches_ ? "--branch-sim=yes" : "--branch-sim=no",
                               "--log-file=" + file + ".log", "--callgrind-out-file=" + file});
}

std::vector<Count> Callgrind::Dumps() const {
  std::vector<Count> counts;
  for (const std::string& file : DumpFiles()) Add(file, counts.emplace_back());
  return counts;
}

Count Callgrind::Everything() const {
  Count count;
  for (const auto& entry : std::filesystem::directory_iterator(folder_.path())) {
    if (entry.path().extension() != ".log" && entry.file_size() > 0) Add(entry.path(), count);
  }
  return count;
}

Count Callgrind::TimedLoop(const std::string& name, const Recorded& run,
                           const std::string& executable) const {
  // The runs in which the library chose the number of iterations come first. After the timed one, a
  // MemoryManager and a ProfilerManager each get a run.
  std::vector<std::string> files = DumpFiles();
  Count last;
  if (!files.empty()) Add(files.back(), last);
  if (last.profiled) files.pop_back();
  if (!files.empty() && run.memory_managed) files.pop_back();

  Count count;
  if (files.size() >= run.threads) {
    for (const std::string& file : std::span(files).last(run.threads)) Add(file, count);
  }
  if (count.instructions == 0) {
    folder_.RequireRoom();
    throw Error(
        "cannot count " + Quote(name, 100) + " in " + executable +
        ": Callgrind saw no instruction in a timed loop. Is Google Benchmark stripped of its "
        "symbols, or inlined by link-time optimisation?");
  }
  const long own = std::atol(std::filesystem::path(files[0]).filename().c_str());
  if (Processes(folder_.path()).back() > own)
    count.blind = "it starts another process, whose work a count misses";
  if (HasPart(name, "manual_time"))
    count.blind = "it is timed by hand, and a count cannot tell which part";
  return count;
}

std::vector<std::string> Callgrind::DumpFiles() const {
  std::vector<std::string> files;
  for (const long process : Processes(folder_.path())) {
    const auto next = [&] { return folder_.path() / absl::StrCat(process, ".", files.size() + 1); };
    while (std::filesystem::exists(next())) files.push_back(next());
    if (!files.empty()) break;
  }
  return files;
}

void Callgrind::Add(const std::string& file, Count& count) const {
  if (AddDump(ReadText(file, kLargestDump), count)) return;
  folder_.RequireRoom();
  throw Error("Callgrind's dump in " + TemporaryRoot().string() + " is cut off");
}

bool HasValgrind() {
  return !Run({{"/bin/sh", "-c", "valgrind --command-line-only=yes --version"}}).failure;
}

void RequireValgrind() {
  if (HasValgrind()) return;
  throw Error(
      "counting instructions or allocations needs Valgrind, which is not installed (apt install "
      "valgrind)");
}

}  // namespace algorace
