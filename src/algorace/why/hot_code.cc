#include "algorace/why/hot_code.h"

#include <algorithm>
#include <set>

#include "absl/strings/str_cat.h"
#include "algorace/base/decimal.h"
#include "algorace/why/charge.h"

namespace algorace {
namespace {

constexpr size_t kMostHotLines = 4;
constexpr double kLeastHotShare = 0.03;
constexpr double kLeastLoopShare = 0.3;  // Of all cost, for a loop that is taken as it is.
// A loop that has this share of the cost of an enclosing loop is shown in its place.
constexpr double kInnerLoopShare = 0.7;
constexpr size_t kMostShownInstructions = 60;
constexpr uint64_t kMostSkippedLines = 2;  // A longer gap in a loop's source is not filled.

using Code = std::span<const Instruction>;

double CostOf(const std::string& object, Code code, const Costs& costs) {
  double cost = 0;
  const CodeAddress last = {object, code.back().offset};
  for (auto at = costs.lower_bound({object, code.front().offset});
       at != costs.end() && at->first <= last; ++at)
    cost += at->second;
  return cost;
}

// Moves each cost in a function to the start of its instruction. That of a call was recorded at the
// instruction's last byte.
Costs AtInstructions(const std::string& object, Code code, const Costs& costs) {
  Costs moved;
  for (const auto& [address, cost] : costs) {
    const auto next = std::ranges::upper_bound(code, address.offset, {}, &Instruction::offset);
    const bool inside = next != code.end() || address.offset == code.back().offset;
    if (address.object == object && next != code.begin() && inside)
      moved[{object, std::prev(next)->offset}] += cost;
  }
  return moved;
}

// A loop is taken to be the code between a jump backwards and its target. This returns the shortest
// that has most of the cost of the costliest, or nothing if the function has no loop.
Code HottestLoop(const std::string& object, Code code, const Costs& costs) {
  std::vector<std::pair<double, Code>> loops;
  double most = 0;
  for (auto jump = code.begin(); jump != code.end(); ++jump) {
    if (!jump->target || *jump->target > jump->offset || *jump->target < code[0].offset) continue;
    const Code loop(std::ranges::lower_bound(code, *jump->target, {}, &Instruction::offset),
                    jump + 1);
    most = std::max(most, loops.emplace_back(CostOf(object, loop, costs), loop).first);
  }
  Code best;
  for (const auto& [cost, loop] : loops) {
    if (cost >= kInnerLoopShare * most && (best.empty() || loop.size() < best.size())) best = loop;
  }
  return best;
}

// The costliest stretch of the code that is short enough to be shown.
Code ShownPart(const std::string& object, Code code, const Costs& costs) {
  Code best = code.first(std::min(code.size(), kMostShownInstructions));
  for (size_t start = 1; start + best.size() <= code.size(); ++start) {
    const Code part = code.subspan(start, best.size());
    if (CostOf(object, part, costs) > CostOf(object, best, costs)) best = part;
  }
  return best;
}

double ShareOf(double cost, double total) { return RoundToSignificant(cost / total, 3); }

}  // namespace

HotCode::HotCode(CallGraph graph, Symbols& symbols)
    : graph_(std::move(graph)), symbols_(symbols), total_(Total(graph_.costs)) {
  symbols_.Load(graph_);
}

void HotCode::CorrectSkid() {
  for (const CodeAddress& function : HotFunctions(graph_.costs, kLeastHotShare)) {
    const std::vector<Instruction>& code = CodeOf(function);
    std::set<uint64_t> targets;
    for (const Instruction& instruction : code) targets.insert(instruction.target.value_or(0));
    for (size_t i = 1; i < code.size(); ++i) {
      if (targets.contains(code[i].offset) || !FallsThrough(code[i - 1])) continue;
      if (const auto samples = graph_.costs.extract({function.object, code[i].offset}))
        graph_.costs[{function.object, code[i - 1].offset}] += samples.mapped();
    }
  }
  symbols_.Load(graph_);
}

std::vector<HotSpot> HotCode::Lines() {
  std::map<std::string, HotSpot> by_place;
  for (const auto& [address, cost] : ChargeToOwnCode(graph_, symbols_)) {
    const Frame frame = OwnFrameAt(address, symbols_);
    by_place.try_emplace(frame.Place(), HotSpot{frame.Place(), symbols_.TextOf(frame)})
        .first->second.share += cost;
  }
  std::vector<HotSpot> lines;
  for (auto& [place, line] : by_place) {
    line.share = ShareOf(line.share, total_);
    if (line.share >= kLeastHotShare) lines.push_back(line);
  }
  std::ranges::stable_sort(lines, std::greater(), &HotSpot::share);
  lines.resize(std::min(lines.size(), kMostHotLines));
  return lines;
}

bool HotCode::LacksLines() {
  double without_lines = 0;
  for (const auto& [address, cost] : ChargeToOwnCode(graph_, symbols_)) {
    const std::vector<Frame>& frames = symbols_.OwnFrames(address);
    if (!frames.empty() && frames[0].line == 0) without_lines += cost;
  }
  return without_lines > total_ / 2;
}

std::optional<HotLoop> HotCode::Loop() {
  const Costs charged = ChargeToOwnCode(graph_, symbols_);
  for (const CodeAddress& function : HotFunctions(graph_.costs, kLeastLoopShare)) {
    const Code loop = HottestLoop(function.object, CodeOf(function), graph_.costs);
    if (loop.empty() || CostOf(function.object, loop, graph_.costs) < kLeastLoopShare * total_)
      continue;
    // Only the user's own instructions have been charged for the library code that they call.
    Costs costs = AtInstructions(function.object, loop, charged);
    for (const auto& [address, cost] : AtInstructions(function.object, loop, graph_.costs))
      costs[address] = std::max(costs[address], cost);
    return Describe(function, loop, costs);
  }
  for (const CodeAddress& function : HotFunctions(charged, kLeastHotShare)) {
    const Code all = CodeOf(function);
    if (all.empty()) continue;
    const Costs costs = AtInstructions(function.object, all, charged);
    const Code loop = HottestLoop(function.object, all, costs);
    const bool loops = !loop.empty() && 2 * CostOf(function.object, loop, costs) >= Total(costs);
    HotLoop found = Describe(function, loops ? loop : all, costs);
    found.loops = loops;
    return found;
  }
  return std::nullopt;
}

std::vector<CodeAddress> HotCode::HotFunctions(const Costs& costs, double least_share) {
  Costs by_function;
  for (const auto& [address, cost] : costs) by_function[symbols_.StartOf(address)] += cost;
  std::vector<CodeAddress> hot;
  for (const auto& [function, cost] : by_function) {
    if (cost >= least_share * total_) hot.push_back(function);
  }
  std::ranges::stable_sort(hot, std::greater(),
                           [&](const CodeAddress& function) { return by_function[function]; });
  return hot;
}

const std::vector<Instruction>& HotCode::CodeOf(const CodeAddress& function) {
  constexpr uint64_t kMostBytes = 1 << 17;
  const uint64_t end = symbols_.FunctionAt(function).end;
  if (!code_.contains(function) && end > function.offset && end - function.offset <= kMostBytes)
    code_[function] = Disassemble(function.object, function.offset, end);
  return code_[function];
}

HotLoop HotCode::Describe(const CodeAddress& function, Code code, const Costs& costs) {
  const std::string& object = function.object;
  HotLoop loop = {symbols_.NameAt(function),
                  ShareOf(CostOf(object, code, costs), total_),
                  /*loops=*/true,
                  /*own=*/false,
                  VectorBits(code),
                  AccessBits(code)};
  std::set<CodeAddress> addresses;
  for (const Instruction& instruction : code) addresses.insert({object, instruction.offset});
  symbols_.Load(addresses);

  std::map<std::pair<std::string, uint64_t>, double> by_line;
  for (const Instruction& instruction : code) {
    const std::vector<Frame>& frames = symbols_.OwnFrames({object, instruction.offset});
    if (frames.empty()) continue;
    loop.own = true;
    loop.function = frames[0].function;  // The last is that of the jump that closes the loop.
    if (frames[0].line > 0)
      by_line[{frames[0].file, frames[0].line}] += CostOf(object, {&instruction, 1}, costs);
  }
  Frame last = {""};
  for (const auto& [place, cost] : by_line) {
    const auto& [file, line] = place;
    if (file != last.file || line > last.line + kMostSkippedLines + 1) last = {"", file, line - 1};
    while (last.line++ < line) loop.source.push_back({last.Place(), symbols_.TextOf(last)});
    last.line = line;
    loop.source.back().share = ShareOf(cost, total_);
  }

  const Code shown = ShownPart(object, code, costs);
  if (shown.data() != code.data()) loop.assembly.push_back({"..."});
  for (const Instruction& instruction : shown) {
    loop.assembly.push_back({absl::StrCat(absl::Hex(instruction.offset)),
                             absl::StrCat(instruction.mnemonic, " ", instruction.operands),
                             ShareOf(CostOf(object, {&instruction, 1}, costs), total_)});
  }
  if (&shown.back() != &code.back()) loop.assembly.push_back({"..."});
  return loop;
}

}  // namespace algorace
