#include "algorace/os/trace.h"

#include <cctype>
#include <csignal>
#include <fstream>
#include <optional>
#include <sstream>

#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "algorace/os/pattern.h"
#include "algorace/os/process.h"

namespace algorace {
namespace {

namespace fs = std::filesystem;

// The system calls that open or run a file, and those that determine a process's working directory.
// Each costs the process some 40 µs, so stat and readlink are left out: a compiler and ccache call
// them thousands of times for each file.
constexpr const char* kTracedCalls =
    "trace=/^(open|openat2?|execve|execveat|link|linkat|f?chdir|clone3?|v?fork)$";

// Every call that takes a path, and those that reach a server.
constexpr const char* kThoroughCalls = "trace=%file,fchdir,connect,/^(clone3?|v?fork)$";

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

// How a run used one path.
struct PathUse {
  std::set<long> openers{};
  // Whether its first use made it anew, so that it holds only what the run wrote.
  bool made = false;
};

// These paths mean something else in each process, and here they would resolve to our own files.
bool IsOfOneProcess(const fs::path& path) {
  static const Pattern kOfOneProcess("^/(proc/|dev/(fd/|std))");
  return kOfOneProcess.FoundIn(path);
}

// Python only calls stat on a source whose bytecode it has, so the bytecode shows that it was used.
void AddPythonSources(std::map<fs::path, PathUse>& uses) {
  for (const auto& [path, use] : uses) {
    if (path.parent_path().filename() != "__pycache__" || path.extension() != ".pyc") continue;
    uses.try_emplace(path.parent_path().parent_path() / path.stem().replace_extension(".py"));
  }
}

// See Observed::inputs. `started` is when the run started, on the clock of ChangeTime.
std::optional<std::map<fs::path, bool>> InputsOf(const std::map<fs::path, PathUse>& uses,
                                                 double started) {
  static const Pattern kOfTheKernel("^/(proc|sys|dev)(/|$)");
  static const Pattern kLeadsToFiles("^/proc/[^/]+/(cwd|root)/|^/dev/shm/");
  std::map<fs::path, bool> inputs;
  for (const auto& [path, use] : uses) {
    if (use.made) continue;
    if (kLeadsToFiles.FoundIn(path)) return std::nullopt;
    if (kOfTheKernel.FoundIn(path)) continue;
    std::error_code gone;
    const bool is_folder = fs::is_directory(path, gone);
    const bool opened = inputs[path] = !use.openers.empty();
    if (is_folder && !opened) continue;
    if (!(is_folder || fs::is_regular_file(path, gone)) || ChangeTime(path) >= started)
      return std::nullopt;
  }
  return inputs;
}

}  // namespace

bool CanTrace() {
  static const bool kWorks = [] {
    try {
      return !Run({.arguments = {"/bin/sh", "-c", ":"}, .tracing = Tracing::kOpenedFiles})
                  .observed.files.empty();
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
                "-e", thorough_ ? kThoroughCalls : kTracedCalls, "-e",
                "signal=ILL,ABRT,BUS,FPE,SEGV", "-e", "verbose=none", "-o", log_, "--"});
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
  std::map<fs::path, PathUse> uses;  // By the path as it was asked for.
  bool connected = false;
  ForEachCall(log_, [&](SystemCall& call) {
    fs::path& current =
        folders.try_emplace(call.process, folders[parents[call.process]]).first->second;
    if (forks(call)) return void(folders.try_emplace(result(call), current));
    connected |= call.name == "connect";
    if (call.name == "connect" || call.name.starts_with("+++") || call.name.starts_with("---"))
      return;
    const bool from_current = call.rest.starts_with("AT_FDCWD");
    const fs::path start = call.rest.starts_with('"')
                               ? current
                               : fs::path(TakeBetween(call.rest, '<', '>').value_or(current));
    const std::string named = TakeBetween(call.rest, '"', '"').value_or("");
    const fs::path path = start / named;
    if (from_current) current = start;
    if (call.name.ends_with("chdir")) current = path;
    const bool opens = call.name.starts_with("open") || call.name.starts_with("exec");
    if (named.empty()) return;  // It asks about a descriptor that is open already.
    const std::string flags = call.rest.substr(0, call.rest.find(')'));
    const bool makes =
        call.name.starts_with("mkdir") ||
        (opens && (absl::StrContains(flags, "O_TRUNC") || absl::StrContains(flags, "O_EXCL")));
    PathUse& use = uses.try_emplace(path, PathUse{.made = makes}).first->second;
    if (opens) use.openers.insert(call.process);
  });
  if (!thorough_) AddPythonSources(uses);
  if (thorough_ && !connected) observed.inputs = InputsOf(uses, started_);

  for (auto& [path, of_path] : uses) {
    std::error_code gone;
    if (IsOfOneProcess(path) || !fs::is_regular_file(path, gone)) continue;
    const fs::path file = fs::weakly_canonical(path, gone);
    FileUse& use = observed.files[file];
    use.openers.merge(of_path.openers);
    use.names.insert({path.filename(), file.filename()});
  }
  return observed;
}

}  // namespace algorace
