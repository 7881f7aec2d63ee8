#include "algorace/subjects/printed/reader.h"

#include <algorithm>
#include <iterator>
#include <set>

#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "algorace/algorace.h"
#include "algorace/base/bytes.h"
#include "algorace/base/encoding.h"
#include "algorace/base/quote.h"
#include "algorace/subjects/printed/harnesses.h"
#include "algorace/subjects/printed/number.h"

namespace algorace {
namespace {

// The lines of the output, without the escape sequences that colour them. A carriage return ends a
// line too, as after a progress bar.
std::vector<std::string> LinesOf(std::string_view output) {
  std::vector<std::string> lines = absl::StrSplit(
      ReadAll(AsUtf8(FromString(output))), absl::ByAnyChar({"\r\n\0", 3}), absl::SkipEmpty());
  for (std::string& line : lines) {
    for (size_t start = 0; (start = line.find("\033[", start)) != line.npos;) {
      const size_t letter = line.find_first_not_of("0123456789;?", start + 2);
      line.erase(start, letter == line.npos ? letter : letter + 1 - start);
    }
  }
  return lines;
}

// Whether the number goes on beyond the part that a pattern has taken, as when [0-9.]+ meets
// 1.2e+06, -5, 1_200 or the time 1m2.5s. `before` and `after` are the text around that part. A
// comma after it may also end a field of CSV.
bool IsPartOfANumber(const std::string& before, const std::string& after) {
  static const Pattern kStartsEarlier("([0-9]([.,:_'hm]|\u00A0|\u202F)?|[ =:(]-)$");
  static const Pattern kGoesOn("^([.:_'hm]|\u00A0|\u202F|[eE][-+]?)?[0-9]");
  static const Pattern kGoesOnAfterComma("^,[0-9]");
  if (before.ends_with(',')) return kGoesOn.FoundIn(after);
  return kStartsEarlier.FoundIn(before) || kGoesOn.FoundIn(after) ||
         kGoesOnAfterComma.FoundIn(after);
}

// The unit with which a text starts, such as "us", "(ms)", "M ops/s" or "frames per second".
std::string UnitAtStart(const std::string& text) {
  static const std::string kWord = "[^] 0-9,;:.|()[][^] ,;:|()[]*";
  static const Pattern kUnit("^ *[[(]?(([kKMG] )?" + kWord + "(( ?/ ?| per )" + kWord + ")?)");
  return kUnit.Capture(text).value_or("");
}

// The row in a line that a pattern matches. Its unit is the third group or else what follows the
// number, so that a change from "900 usec" to "1.8 msec" is never taken for a gain. A group that
// is only the start of a unit, as "MB" is of "MB/s", stands for all of it.
PrintedRow MatchedRow(const std::string& line, const std::vector<std::string_view>& groups) {
  const auto start_of = [&](std::string_view part) {
    return static_cast<size_t>(part.data() - line.data());
  };
  const auto end_of = [&](std::string_view part) { return start_of(part) + part.size(); };
  const std::string_view name = groups[0];
  const std::string_view number = groups[1];
  if (number.empty()) return RowOf(name, line, number, "");
  const size_t from = !name.empty() && end_of(name) < start_of(number) ? end_of(name) : 0;
  const std::string after = line.substr(end_of(number));
  if (IsPartOfANumber(line.substr(from, start_of(number) - from), after))
    return Misprinted(name, line, "a number of which the pattern takes only " + Quote(number));
  const std::string_view named = groups.size() > 2 ? groups[2] : "";
  const std::string unit = UnitAtStart(named.empty() ? after : line.substr(start_of(named)));
  return RowOf(name, line, number, unit.size() > named.size() ? unit : named);
}

PrintedRows ReadMatches(const Pattern& pattern, const std::vector<std::string>& lines) {
  PrintedRows rows;
  for (const std::string& line : lines) {
    const std::vector<std::string_view> groups = pattern.Groups(line);
    if (!groups.empty()) rows.push_back(MatchedRow(line, groups));
  }
  return rows;
}

// A harness never prints the same times twice. So rows that are the same in all outputs are data,
// as when the command converts a document that shows a benchmark's results.
bool AreMeasured(const RowReader& reader, const std::vector<std::string>& outputs) {
  std::set<std::vector<std::string>> different;
  for (const std::string& output : outputs) {
    std::vector<std::string> lines;
    for (const PrintedRow& row : reader.Read(output)) lines.push_back(row.line);
    different.insert(lines);
  }
  return different.size() > 1 || (outputs.size() == 1 && !different.begin()->empty());
}

}  // namespace

RowReader::RowReader(const std::string& way) : RowReader(way == "catch2", way == "nanobench") {
  if (catch2_ || nanobench_) return;
  if (absl::StrContains(way, R"(\d)"))
    throw Error(R"(a POSIX regular expression has no \d; write [0-9])");
  if (pattern_.emplace(way).group_count() >= 2) return;
  throw Error(Quote(way, 100) +
              " is not catch2, nanobench, none, or a regular expression with a group for the name "
              "and one for the value, such as '^(\\S+) +([0-9.]+) (ns|us|ms)'");
}

PrintedRows RowReader::Read(std::string_view output) const {
  const std::vector<std::string> lines = LinesOf(output);
  if (pattern_) return ReadMatches(*pattern_, lines);
  PrintedRows rows = catch2_ ? ReadCatch2(lines) : PrintedRows();
  if (nanobench_) std::ranges::move(ReadNanobench(lines), std::back_inserter(rows));
  return rows;
}

std::string RowReader::Sought() const {
  if (pattern_) return "the lines that match " + Quote(pattern_->expression(), 200);
  if (catch2_ && nanobench_) return "Catch2's and nanobench's rows";
  return catch2_ ? "Catch2's benchmark rows" : "nanobench's rows";
}

bool IsPatternToRead(const std::string& way) {
  return !way.empty() && way != kReadNothing && way != "catch2" && way != "nanobench";
}

void RequireWayToRead(const std::string& way) {
  if (IsPatternToRead(way)) const RowReader well_formed(way);
}

std::optional<RowReader> ChooseReader(const std::string& way,
                                      const std::vector<std::string>& outputs) {
  if (way == kReadNothing) return std::nullopt;
  if (!way.empty()) return RowReader(way);
  // A large output is slow to read, so it is first searched for a word of the table's header.
  const auto prints = [&](const char* word, const char* way_to_read) {
    const auto has_word = [&](const std::string& output) {
      return absl::StrContains(output, word);
    };
    return std::ranges::any_of(outputs, has_word) && AreMeasured(RowReader(way_to_read), outputs);
  };
  // These are Google Benchmark's three formats: a table, JSON and CSV.
  if (!prints("CPU   Iterations", "^(.*[^ ]) +([0-9.e+]+) [num]?s +[0-9.e+]+ [num]?s +[0-9]") &&
      !prints(R"("run_type")", R"re(^ *"(cpu_time)": ([0-9.e+-]+))re") &&
      !prints("name,iterations,real_time,cpu_time", R"(^(".*"),([0-9]+),)")) {
    const bool catch2 = prints("benchmark name", "catch2");
    const bool nanobench = prints("err%", "nanobench");
    return catch2 || nanobench ? std::optional(RowReader(catch2, nanobench)) : std::nullopt;
  }
  throw Error(
      "the command prints the results of Google Benchmark, which chooses its own number of "
      "iterations, so its total time hides a slowdown. Give the executable with --suite, or to "
      "`rank` as its SUITE. To time the command as a whole all the same, add --read none");
}

}  // namespace algorace
