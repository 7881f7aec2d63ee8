#include "algorace/os/trace.h"

#include <cctype>
#include <csignal>
#include <fstream>
#include <optional>
#include <sstream>

#include "absl/strings/escaping.h"
#include "algorace/os/pattern.h"
#include "algorace/os/process.h"

namespace algorace {
namespace {

namespace fs = std::filesystem;

// The system calls that open, run or look at a file, and those that determine a process's working
// directory. Each costs the process some 40 µs, so readlink is left out: a compiler calls it
// thousands of times.
constexpr const char* kTracedCalls =
    "trace=/^(open|openat2?|execve|execveat|l?stat|newfstatat|statx|access|faccessat2?|link|linkat|"
    "f?chdir|clone3?|v?fork)$";

// The signals that mean a crash, by the start of the line that strace logs for such a death.
const std::map<std::string, int> kCrashLines = {{"+++ killed by SIGILL ", SIGILL},
                                                {"+++ killed by SIGABRT ", SIGABRT},
                                                {"+++ killed by SIGBUS ", SIGBUS},
                                                {"+++ killed by SIGFPE ", SIGFPE},
                                                {"+++ killed by SIGSEGV ", SIGSEGV}};

// One line of the log, such as:  4842  openat(AT_FDCWD</home/me>, "data", O_RDONLY) = 3
struct SystemCall {
  long process = 0;
  std::string name;
  std::string rest;  // From its first argument on.
};

void ForEachCall(const fs::path& log, const auto& use) {
  std::ifstream lines(log);
  SystemCall call;
  for (std::string line; std::getline(lines, line);) {
    // When several processes log at once, strace may break a call's line before its result.
    for (std::string end;
         lines.peek() != EOF && std::isdigit(lines.peek()) == 0 && std::getline(lines, end);)
      line += end;
    std::istringstream words(line);
    if (!(words >> call.process >> std::ws && std::getline(words, call.rest))) continue;
    call.name = call.rest.substr(0, call.rest.find('('));
    call.rest.erase(0, call.name.size() + 1);
    use(call);
  }
}

// Returns the text between the next `opening` and `closing`, with strace's C escapes decoded, and
// removes everything up to there from `rest`.
std::optional<std::string> TakeBetween(std::string& rest, char opening, char closing) {
  const size_t start = rest.find(opening);
  if (start == std::string::npos) return std::nullopt;
  size_t end = start + 1;
  while (end < rest.size() && rest[end] != closing) end += rest[end] == '\\' ? 2U : 1U;
  std::string text;
  absl::CUnescape(rest.substr(start + 1, end - start - 1), &text);
  rest.erase(0, end + 1);
  return text;
}

}  // namespace

bool CanTrace() {
  static const bool kWorks = [] {
    try {
      return !Run({.arguments = {"/bin/sh", "-c", ":"}, .traced = true}).observed.files.empty();
    } catch (const Unstartable&) {
      return false;
    }
  }();
  return kWorks;
}

void FileTrace::Launch(std::vector<std::string>& words,
                       std::vector<std::string>& environment) const {
  words.insert(words.begin(),
               {"strace", "-f", "-qq", "--seccomp-bpf",
                "-DD",  // The command stays our child, and strace gets a process group of its own.
                "-z",   // Only calls that succeed.
                "-y",   // With the paths of descriptors and of the current folder.
                "-e", kTracedCalls, "-e", "signal=ILL,ABRT,BUS,FPE,SEGV", "-e", "verbose=none",
                "-o", log_, "--"});
  // LeakSanitizer traces its own process, which cannot have two tracers.
  environment.push_back("LSAN_OPTIONS=" + Variable("LSAN_OPTIONS") + ":detect_leaks=0");
}

Observed FileTrace::Read(const fs::path& folder) const {
  // A child's first call may be logged before the call that made it, so a first pass finds the
  // parent of each process.
  std::map<long, long> parents;
  const auto forks = [](const SystemCall& call) {
    return call.name.starts_with("clone") || call.name.ends_with("fork");
  };
  const auto result = [](const SystemCall& call) {
    return std::atol(call.rest.c_str() + call.rest.rfind('=') + 1);
  };
  Observed observed;
  ForEachCall(log_, [&](const SystemCall& call) {
    for (const auto& [start, signal] : kCrashLines) {
      if (call.name.starts_with(start)) observed.crashes.insert(signal);
    }
    if (forks(call)) parents[result(call)] = call.process;
  });

  // The second pass follows each process's working directory, to resolve relative paths.
  std::map<long, fs::path> folders = {{0, absolute(folder.empty() ? "." : folder)}};
  std::map<std::string, std::set<long>> openers;  // By the path as it was asked for.
  ForEachCall(log_, [&](SystemCall& call) {
    fs::path& current =
        folders.try_emplace(call.process, folders[parents[call.process]]).first->second;
    if (forks(call)) return void(folders.try_emplace(result(call), current));
    const bool from_current = call.rest.starts_with("AT_FDCWD");
    const fs::path start = call.rest.starts_with('"')
                               ? current
                               : fs::path(TakeBetween(call.rest, '<', '>').value_or(current));
    const fs::path path = start / TakeBetween(call.rest, '"', '"').value_or("");
    if (from_current) current = start;
    if (call.name.ends_with("chdir")) current = path;
    std::set<long>& processes = openers[path];
    if (call.name.starts_with("open") || call.name.starts_with("exec"))
      processes.insert(call.process);
  });

  // These paths mean something else in each process, and here they would resolve to our own files.
  static const Pattern kOfOneProcess("^/(proc/|dev/(fd/|std))");
  for (auto& [path, processes] : openers) {
    std::error_code gone;
    if (kOfOneProcess.FoundIn(path) || !fs::is_regular_file(path, gone)) continue;
    const fs::path file = fs::weakly_canonical(path, gone);
    FileUse& use = observed.files[file];
    use.openers.merge(processes);
    use.names.insert({fs::path(path).filename(), file.filename()});
  }
  return observed;
}

}  // namespace algorace
