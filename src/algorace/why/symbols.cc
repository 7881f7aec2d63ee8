#include "algorace/why/symbols.h"

#include <cxxabi.h>

#include <algorithm>
#include <memory>

#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "algorace/base/quote.h"
#include "algorace/os/files.h"
#include "algorace/os/pattern.h"
#include "algorace/os/process.h"
#include "algorace/subjects/count/dump.h"

namespace algorace {
namespace {

constexpr size_t kMostLookUps = 20000;  // Of one graph. Those that are left out cost the least.
// What src/wrap_compiler.sh, like Bazel, puts in place of the path of the tree that is built.
constexpr const char* kTopOfTree = "/proc/self/cwd/";
constexpr const char* kTimingLoop = "the timing loop, and what was inlined into it";

std::string Demangled(const std::string& name) {
  if (!name.starts_with("_Z")) return ShortName(name);
  const std::unique_ptr<char, decltype(&std::free)> plain(
      abi::__cxa_demangle(name.c_str(), nullptr, nullptr, nullptr), std::free);
  return ShortName(plain ? plain.get() : name);
}

// Whether a header or a shared library belongs to the system, to a package manager, or to a
// harness.
bool IsLibraryFile(const std::string& path) {
  static const Pattern kLibrary(
      "^(/usr(/local)?)?/(include|lib[^/]*|share)/|^/nix/store/|/include/c\\+\\+/|"
      "/lib/(gcc|clang)/|/(_deps|vcpkg_installed|\\.conan2?)/|/benchmark/benchmark\\.h$|"
      "/algorace/(detail/.*|race\\.h|random\\.h)$|/libalgorace\\.so$");
  static const std::string kConda = Variable("CONDA_PREFIX");
  return kLibrary.FoundIn(path) || (!kConda.empty() && IsWithin(path, kConda));
}

bool IsLibraryFunction(const std::string& name) {
  static const Pattern kLibrary("^(std::|benchmark::|__|_start$|operator (new|delete))");
  return kLibrary.FoundIn(name);
}

}  // namespace

void Symbols::Load(const std::set<CodeAddress>& addresses) {
  std::map<std::string, std::set<uint64_t>> by_object;
  for (const CodeAddress& address : addresses) {
    if (!own_frames_.contains(address)) by_object[address.object].insert(address.offset);
  }
  for (const auto& [object, offsets] : by_object) {
    if (IsLibraryFile(object) || !std::filesystem::exists(object)) continue;
    std::map<uint64_t, std::vector<Frame>> all = FramesAt(object, offsets);
    for (const uint64_t offset : offsets)
      own_frames_[{object, offset}] = OwnAmong({object, offset}, all[offset]);
  }
}

void Symbols::Load(const CallGraph& graph) {
  Costs inclusive = graph.costs;
  for (const auto& [call, cost] : graph.calls) inclusive[call.first] += cost;
  std::multimap<double, CodeAddress, std::greater<>> by_cost;
  for (const auto& [address, cost] : inclusive) by_cost.emplace(cost, address);
  std::set<CodeAddress> wanted;
  for (const auto& [cost, address] : by_cost) {
    if (wanted.size() < kMostLookUps) wanted.insert(address);
  }
  Load(wanted);
}

std::vector<Frame> Symbols::OwnAmong(const CodeAddress& address, const std::vector<Frame>& all) {
  std::vector<Frame> own;
  bool has_source = false;
  for (Frame frame : all) {
    frame.file =
        (root_ / std::string(absl::StripPrefix(frame.file, kTopOfTree))).lexically_normal();
    if (frame.file.ends_with("/algorace/detail/bind.h")) {
      if (own.empty()) own.push_back({kTimingLoop});
      return own;
    }
    const bool in_library = IsLibraryFile(frame.file);
    has_source |= in_library;
    if (in_library || frame.line == 0 || LinesOf(frame.file).empty()) continue;
    has_source = true;
    const std::string function =
        frame.function.empty() ? NameAt(address) : Demangled(frame.function);
    if (function.starts_with("benchmark::")) continue;
    own.push_back({function, Shown(frame.file), frame.line});
  }
  if (has_source) return own;
  const std::string name = NameAt(address);
  if (IsLibraryFunction(name)) return {};
  return {{name.starts_with("algorace::detail::") ? kTimingLoop : name}};
}

const std::vector<Frame>& Symbols::OwnFrames(const CodeAddress& address) const {
  static const std::vector<Frame> kNone;
  const auto found = own_frames_.find(address);
  return found == own_frames_.end() ? kNone : found->second;
}

FunctionTable::Function Symbols::FunctionAt(const CodeAddress& address) {
  return tables_.try_emplace(address.object, address.object).first->second.At(address.offset);
}

std::string Symbols::NameAt(const CodeAddress& address) {
  const std::string name = FunctionAt(address).name;
  if (!name.empty()) return Demangled(name);
  return "unnamed code in " + std::filesystem::path(address.object).filename().string();
}

std::string Symbols::Shown(const std::filesystem::path& path) const {
  const std::string relative = path.lexically_proximate(root_);
  return relative.size() < path.native().size() ? relative : path.native();
}

std::string Symbols::TextOf(const Frame& frame) {
  constexpr size_t kMostBytes = 200;
  const std::vector<std::string>& lines = LinesOf(PathOf(frame));
  if (frame.line == 0 || frame.line > lines.size()) return "";
  const std::string text(absl::StripTrailingAsciiWhitespace(lines[frame.line - 1]));
  return Printable(absl::StrReplaceAll(text, {{"\t", "  "}}), kMostBytes);
}

const std::vector<std::string>& Symbols::LinesOf(const std::filesystem::path& path) {
  const auto [found, is_new] = sources_.try_emplace(path);
  try {
    if (is_new && is_regular_file(path)) found->second = absl::StrSplit(ReadText(path), '\n');
  } catch (const std::exception&) {  // A file that cannot be read is like one that is missing.
  }
  return found->second;
}

}  // namespace algorace
