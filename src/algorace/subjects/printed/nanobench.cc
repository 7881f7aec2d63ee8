// Reads nanobench's tables, which look like this. Hardware counters add columns before "total".
//
//   | relative |      ns/byte |            byte/s |    err% |     total | Hashing
//   |---------:|-------------:|------------------:|--------:|----------:|:--------
//   |   100.0% |         0.07 | 14,542,662,813.11 |    0.8% |      0.02 | `crc`
//   |    59.5% |         0.12 |  8,648,530,571.41 |    5.0% |      0.01 | :wavy_dash: `fnv` (...)
#include <algorithm>
#include <optional>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "algorace/base/json.h"
#include "algorace/base/quote.h"
#include "algorace/subjects/printed/harnesses.h"
#include "algorace/subjects/printed/number.h"

namespace algorace {
namespace {

using Cells = std::vector<std::string>;

// The cells after the line's first bar. The last one takes the rest, since a name may have bars.
Cells CellsOf(const std::string& line, size_t count) {
  Cells cells = absl::StrSplit(line, absl::MaxSplits('|', static_cast<int>(count)));
  cells.erase(cells.begin());
  for (std::string& cell : cells) absl::StripAsciiWhitespace(&cell);
  return cells;
}

struct NanobenchTable {
  Cells titles;  // The last one is that of the whole table.
  size_t time;   // The column of the time per unit. That of the units per second follows it.
};

// A table is nanobench's if it has two columns such as "ns/op" and "op/s", and its error after
// them.
std::optional<NanobenchTable> TableOf(const std::string& header, const std::string& separator) {
  const Cells titles = CellsOf(header, static_cast<size_t>(std::ranges::count(separator, '|')));
  for (size_t time = 0; time + 3 < titles.size(); ++time) {
    const std::string unit = titles[time].substr(titles[time].find('/') + 1);
    if (titles[time + 1] == unit + "/s" && titles[time + 2] == "err%") return {{titles, time}};
  }
  return std::nullopt;
}

// The time has only two decimals, and may be in a unit of the program's own. So it is worked out
// from the units per second wherever those say more.
PrintedRow TimeOf(const NanobenchTable& table, const Cells& cells, const std::string& name,
                  const std::string& line) {
  const std::string& title = table.titles[table.time];
  PrintedRow row = RowOf(name, line, cells[table.time], title);
  const PrintedRow rate = RowOf(name, line, cells[table.time + 1], "");
  if (row.failure || rate.failure || rate.value == 0) return row;
  const double nanoseconds = 1e9 / rate.value;
  const double step = nanoseconds * rate.step / rate.value;
  if (row.is_time && row.step <= step) return row;
  return {
      row.name, "", row.line, nanoseconds, step, true, AsParsed(title.substr(title.find('/') + 1))};
}

// A line that starts like a row and has no name, as when a name holds a line break, must not go
// unjudged. Any other line is the program's own.
std::optional<PrintedRow> UnreadableRow(const NanobenchTable& table, const Cells& cells,
                                        const std::string& line) {
  const size_t error = table.time + 2;
  if (cells.size() <= error || !cells[error].ends_with('%') || cells[error] == "err%")
    return std::nullopt;
  PrintedRow row = Misprinted("a row without a name", line, "no name");
  row.failure.kind = Failure::kAmbiguous;
  return row;
}

std::optional<PrintedRow> NanobenchRow(const NanobenchTable& table, const std::string& line) {
  const Cells cells = CellsOf(line, table.titles.size());
  if (cells.size() < table.titles.size()) return UnreadableRow(table, cells, line);
  // The name stands in backticks, and doubles its own. A remark in brackets may follow it.
  const std::string& last = cells.back();
  const size_t start = last.find('`');
  size_t end = start;
  while ((end = last.find('`', end + 1)) != last.npos && last[end + 1] == '`') ++end;
  if (end == last.npos) return UnreadableRow(table, cells, line);
  std::string name = absl::StrReplaceAll(last.substr(start + 1, end - start - 1), {{"``", "`"}});
  std::string title = table.titles.back();
  for (size_t column = 0; column < table.time; ++column) {
    const std::string& kind = table.titles[column];
    if (kind == "complexityN") {
      name += "/" + absl::StrReplaceAll(cells[column], {{",", ""}});
    } else if (kind != "relative" && !absl::StrContains(kind, '%') && !cells[column].empty()) {
      title += ", " + cells[column];  // The program has added this column to tell its rows apart.
    }
  }
  PrintedRow row = TimeOf(table, cells, name, line);
  row.title = AsParsed(title);
  if (last.starts_with(":boom:"))
    row.failure = {Failure::kReported, 0, Quote(last.substr(std::min(end + 2, last.size())), 200)};
  return row;
}

}  // namespace

PrintedRows ReadNanobench(const std::vector<std::string>& lines) {
  PrintedRows rows;
  std::optional<NanobenchTable> table;
  for (size_t i = 1; i < lines.size(); ++i) {
    if (lines[i].starts_with("|--")) {
      table = TableOf(lines[i - 1], lines[i]);
    } else if (const auto row = table ? NanobenchRow(*table, lines[i]) : std::nullopt) {
      rows.push_back(*row);
    }
  }
  return rows;
}

}  // namespace algorace
