#include "algorace/subjects/count/callgrind.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "algorace/os/process.h"

namespace algorace {
namespace {

// glibc copies and fills large blocks with `rep` instructions, which Callgrind counts once per
// byte. With these tunables, it uses its vector loops at every size.
constexpr const char* kNoRepInstructions =
    "GLIBC_TUNABLES=glibc.cpu.x86_rep_movsb_threshold=0x7fffffffffff:"
    "glibc.cpu.x86_rep_stosb_threshold=0x7fffffffffff";
// Without this one, the cost of an allocation would depend on the state of the heap. It is
// not for whole programs, whose cost would rise once they have more blocks than it keeps.
constexpr const char* kEvenAllocation = ":glibc.malloc.tcache_count=65535";

constexpr size_t kLargestDump = size_t{1} << 30;

// The ids of the processes that ran, sorted and with repeats. Each process writes PID.log, and its
// dumps are PID.1, PID.2 and so on.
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
  // The caches are those of a typical core, with a prefetcher for consecutive lines. They do not
  // follow this machine's, so that a profile is the same everywhere.
  if (detail_ == kProfile) {
    words.insert(words.begin(),
                 {"--cache-sim=yes", "--I1=32768,8,64", "--D1=32768,8,64", "--LL=1048576,16,64",
                  "--simulate-hwpref=yes", "--dump-instr=yes", "--dump-line=no"});
  }
  words.insert(words.begin(), {"env",
                               "LD_BIND_NOW=1",  // Keeps the linker out of the timed loop.
                               "valgrind",
                               "--command-line-only=yes",  // No VALGRIND_OPTS, and no .valgrindrc.
                               "--tool=callgrind", "--quiet", "--vgdb=no", "--trace-children=yes",
                               "--compress-strings=no", "--compress-pos=no",
                               detail_ < kBranches ? "--branch-sim=no" : "--branch-sim=yes",
                               "--log-file=" + file + ".log", "--callgrind-out-file=" + file});
  if (detail_ == kProfile || detail_ == kEvenCopies)
    words.insert(words.begin() + 1, kNoRepInstructions);
  if (detail_ == kEvenCosts)
    words.insert(words.begin() + 1, absl::StrCat(kNoRepInstructions, kEvenAllocation));
}

void Callgrind::LaunchWithoutPauses(std::vector<std::string>& words) const {
  words.insert(words.begin(), {"--dump-before=benchmark::State::PauseTiming()",
                               "--zero-before=benchmark::State::ResumeTiming()"});
  Launch(words);
}

std::vector<Count> Callgrind::Dumps() const {
  std::vector<Count> counts;
  Count count;
  for (const std::string& file : DumpFiles()) {
    Add(file, count);
    if (!count.paused) counts.push_back(std::exchange(count, {}));
  }
  return counts;
}

Count Callgrind::Everything() const {
  Count count;
  for (const auto& entry : std::filesystem::directory_iterator(folder_.path())) {
    if (entry.path().extension() != ".log" && entry.file_size() > 0) Add(entry.path(), count);
  }
  return count;
}

bool Callgrind::StartedAnother() const {
  const long own = std::atol(std::filesystem::path(DumpFiles().at(0)).filename().c_str());
  return Processes(folder_.path()).back() > own;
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

double TakeOwnCount(const std::filesystem::path& folder, size_t number) {
  const std::filesystem::path file = folder / absl::StrCat(getpid(), ".", number);
  if (!exists(file))
    throw Error("Callgrind did not see what it was to count; is the executable stripped?");
  Count count;
  if (!AddTotalsOf(ReadAll(FromDescriptor(Open(file, O_RDONLY).get(), file)), count))
    throw Error("Callgrind's dump in " + folder.string() + " is cut off");
  remove(file);
  return count.instructions;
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
