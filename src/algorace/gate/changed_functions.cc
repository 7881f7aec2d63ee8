#include "algorace/gate/changed_functions.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <span>

#include "absl/strings/str_split.h"
#include "algorace/os/pattern.h"
#include "algorace/os/process.h"
#include "algorace/why/charge.h"

namespace algorace {
namespace {

constexpr size_t kMostFunctions = 5;
constexpr size_t kMostCallers = 3;
constexpr double kLeastShareOfLargest = 0.01;  // A smaller change is not worth a row beside it.

// A function is known by its name and the last part of its file's path, since the sides may have
// been built in different folders.
using FunctionKey = std::pair<std::string, std::string>;

FunctionKey KeyOf(const Frame& frame) {
  return {frame.function, std::filesystem::path(frame.file).filename()};
}

// A line of source, which is matched between the sides by its text, since its number may change.
struct LineCost {
  double cost = 0;
  // Its costliest instruction. A line that is inlined has copies in several callers.
  Frame frame{};
  CodeAddress address{};
  double cost_at_address = 0;
};

// One function on one side.
struct FunctionCost {
  double cost = 0;
  std::map<std::string, LineCost> lines{};
  // The first and last of its lines that were seen to run, by themselves or in a call.
  uint64_t first_line = UINT64_MAX;
  uint64_t last_line = 0;
  std::filesystem::path path{};
};

std::map<FunctionKey, FunctionCost> CostsByFunction(const SideGraph& side) {
  side.symbols.Load(side.graph);
  std::map<FunctionKey, FunctionCost> functions;
  const double scale = side.per_iteration / Total(side.graph.costs);
  Costs charged = ChargeToOwnCode(side.graph, side.symbols);
  for (const auto& [call, cost] : side.graph.calls) charged.try_emplace(call.first, 0);
  for (const auto& [address, cost] : charged) {
    const Frame frame = OwnFrameAt(address, side.symbols);
    FunctionCost& function = functions[KeyOf(frame)];
    function.cost += scale * cost;
    LineCost& line = function.lines[side.symbols.TextOf(frame)];
    if (cost >= line.cost_at_address) line = {line.cost, frame, address, cost};
    line.cost += scale * cost;
    for (const Frame& enclosing : side.symbols.OwnFrames(address)) {
      if (enclosing.line == 0) continue;
      FunctionCost& ran = functions[KeyOf(enclosing)];
      ran.first_line = std::min(ran.first_line, enclosing.line);
      ran.last_line = std::max(ran.last_line, enclosing.line);
      ran.path = side.symbols.PathOf(enclosing);
    }
  }
  return functions;
}

class FunctionComparison {
 public:
  FunctionComparison(const SideGraph& base, const SideGraph& head)
      : base_side_(base),
        head_side_(head),
        base_(CostsByFunction(base)),
        head_(CostsByFunction(head)) {
    for (const auto& [key, function] : base_) {
      head_.try_emplace(key);
      if (!function.path.empty()) base_files_[key.second] = function.path;
    }
  }

  std::vector<Counted> Changed(double least_change) {
    const auto change = [&](const FunctionKey& key) {
      return std::abs(head_[key].cost - base_[key].cost);
    };
    for (const auto& [key, function] : head_)
      least_change = std::max(least_change, kLeastShareOfLargest * change(key));
    std::vector<FunctionKey> keys;
    for (const auto& [key, function] : head_) {
      if (change(key) >= least_change) keys.push_back(key);
    }
    std::ranges::stable_sort(keys, std::greater(), [&](const FunctionKey& key) {
      return std::pair(IsEdited(key), change(key));
    });
    keys.resize(std::min(keys.size(), kMostFunctions));

    std::vector<Counted> rows;
    std::map<FunctionKey, Counted> edited_callers;
    for (const FunctionKey& key : keys) {
      const std::vector<Frame> frames = FramesOf(key);
      rows.push_back(RowOf(frames));
      for (auto caller = frames.begin() + 1; caller != frames.end(); ++caller) {
        if (std::ranges::count(keys, KeyOf(*caller)) == 0 && IsEdited(KeyOf(*caller)))
          edited_callers.try_emplace(KeyOf(*caller), RowOf({caller, frames.end()}));
      }
    }
    for (const auto& [key, row] : edited_callers) rows.push_back(row);
    std::ranges::stable_sort(rows, std::greater(), &Counted::edited);
    return rows;
  }

 private:
  // The function's line whose cost changed most, and then its callers. They are HEAD's, unless HEAD
  // does not run it.
  std::vector<Frame> FramesOf(const FunctionKey& key) {
    const bool in_head = head_[key].cost > 0;
    const SideGraph& side = in_head ? head_side_ : base_side_;
    const auto& lines = (in_head ? head_ : base_)[key].lines;
    auto other = (in_head ? base_ : head_)[key].lines;
    const double sign = in_head && head_[key].cost < base_[key].cost ? -1 : 1;
    const LineCost& line = std::ranges::max_element(lines, {}, [&](const auto& one) {
                             return sign * (one.second.cost - other[one.first].cost);
                           })->second;
    const std::vector<Frame> frames = OwnCallers(line.address, side.graph, side.symbols);
    return frames.empty() ? std::vector{line.frame} : frames;
  }

  Counted RowOf(std::span<const Frame> frames) {
    const FunctionKey key = KeyOf(frames[0]);
    Counted row = {key.first, base_[key].cost, head_[key].cost,
                   frames[0].line == 0 ? "" : frames[0].Place()};
    for (size_t i = 1; i < frames.size() && row.callers.size() < kMostCallers; ++i) {
      if (frames[i].function != frames[i - 1].function) row.callers.push_back(frames[i].function);
    }
    row.edited = IsEdited(key);
    return row;
  }

  // Whether a difference between the sides' files lies among the function's lines in HEAD.
  bool IsEdited(const FunctionKey& key) {
    const FunctionCost& function = head_[key];
    if (function.path.empty()) return false;
    return std::ranges::any_of(
        Edits(function.path), [&](const std::pair<uint64_t, uint64_t>& edit) {
          return edit.first <= function.last_line && edit.second >= function.first_line;
        });
  }

  // The first and last line of each stretch in a file of HEAD that BASE does not have alike. diff
  // heads each with a line such as "3,4c3,5", whose second range is HEAD's.
  const std::vector<std::pair<uint64_t, uint64_t>>& Edits(const std::filesystem::path& path) {
    static const Pattern kHeading("^[0-9,]+[acd]([0-9]+),?([0-9]*)$");
    const auto [edits, is_new] = edits_.try_emplace(path);
    if (!is_new) return edits->second;
    std::filesystem::path of_base = base_side_.symbols.PathOf({"", head_side_.symbols.Shown(path)});
    if (of_base == path && base_files_.contains(path.filename()))
      of_base = base_files_[path.filename()];
    const Outcome diff = Run({{"diff", "--new-file", "--text", "--", of_base, path}});
    for (const std::string& line : std::vector<std::string>(absl::StrSplit(diff.output, '\n'))) {
      const std::vector<std::string_view> ends = kHeading.Groups(line);
      if (ends.empty()) continue;
      edits->second.emplace_back(std::stoull(std::string(ends[0])),
                                 std::stoull(std::string(ends[ends[1].empty() ? 0 : 1])));
    }
    return edits->second;
  }

  const SideGraph& base_side_;
  const SideGraph& head_side_;
  std::map<FunctionKey, FunctionCost> base_;
  std::map<FunctionKey, FunctionCost> head_;
  std::map<std::string, std::filesystem::path> base_files_;  // By the last part of the path.
  std::map<std::filesystem::path, std::vector<std::pair<uint64_t, uint64_t>>> edits_;
};

}  // namespace

std::vector<Counted> ChangedFunctions(const SideGraph& base, const SideGraph& head,
                                      double least_share) {
  if (base.graph.costs.empty() || head.graph.costs.empty()) return {};
  return FunctionComparison(base, head).Changed(least_share * base.per_iteration);
}

}  // namespace algorace
