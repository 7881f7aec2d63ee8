// Reads Catch2's console output, in which a benchmark looks like this:
//
//   benchmark name                       samples       iterations    est run time
//                                        mean          low mean      high mean
//                                        std dev       low std dev   high std dev
//   -------------------------------------------------------------------------------
//   a name that is so long that it has
//   to be wrapped                                  100           152     255.36 us
//                                           348.284 ns     347.52 ns    350.275 ns
//                                           1.37356 ns  0.0892412 ns    1.80811 ns
//
// With --benchmark-no-analysis, the mean stands in place of the estimated run time.
#include <optional>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "algorace/base/json.h"
#include "algorace/base/quote.h"
#include "algorace/os/pattern.h"
#include "algorace/subjects/printed/harnesses.h"
#include "algorace/subjects/printed/number.h"

namespace algorace {
namespace {

// Catch2 prints six significant digits, but leaves out trailing zeros.
constexpr double kRelativeStep = 1e-5;

// Without the analysis, the title "samples" starts this far into its column.
constexpr size_t kIndentOfSamples = 5;

// Catch2's separators are 79 characters long by default, and a project can make them shorter.
constexpr size_t kShortestRule = 40;

bool IsRule(const std::string& line, char character) {
  return line.size() >= kShortestRule && line.find_first_not_of(character) == std::string::npos;
}

class Catch2Reader {
 public:
  void Read(const std::string& line) {
    static const Pattern kHeader("^benchmark name +samples +iterations +(est|mean)");
    if (IsRule(line, '-')) {
      before_rule_ = std::exchange(since_rule_, {});
    } else if (IsRule(line, '.')) {
      EndTable();
      title_ = AsParsed(before_rule_);
    } else if (IsRule(line, '=')) {
      EndTable();
    } else if (kHeader.FoundIn(line)) {
      EndTable();
      analysed_ = absl::StrContains(line, " est");
      width_ = line.find("samples") - (analysed_ ? 0 : kIndentOfSamples);
    } else {
      since_rule_ +=
          (since_rule_.empty() ? "" : " ") + std::string(absl::StripAsciiWhitespace(line));
      if (width_ > 0) ReadInTable(line);
    }
  }

  PrintedRows Finish() && {
    EndTable();
    return std::move(rows_);
  }

 private:
  void ReadInTable(const std::string& line) {
    static const Pattern kCounts(" [0-9]+ +[0-9]+ +([^ ]+) (ns|us|ms|s|m) ");
    static const Pattern kMeans("^ +([^ ]+) (ns|us|ms|s|m) +[^ ]+ [a-z]+ +[^ ]+ [a-z]+ ");
    static const Pattern kFailed(R"(Benchmark failed \((.*))");
    // What a benchmark prints itself may stand anywhere between its name and its mean. It pushes
    // the counts to another line, and perhaps into the column of names.
    const bool has_name =
        !counted_ && IsNameLine(line) &&
        (kCounts.FoundIn(line.substr(width_) + " ") || !kCounts.FoundIn(line + " "));
    if (has_name) AddToName(line);
    if (name_.empty()) return;
    const std::string rest = " " + line.substr(has_name ? width_ : 0) + " ";
    if (const std::optional<std::string> message = kFailed.Capture(rest)) {
      PrintedRow row = Misprinted(name_, line, "");
      row.failure = {Failure::kReported, 0, Quote(message->substr(0, message->rfind(')')), 200)};
      return AddRow(row);
    }
    const std::vector<std::string_view> time = (counted_ ? kMeans : kCounts).Groups(rest);
    if (time.empty() || (analysed_ && !std::exchange(counted_, true))) return;
    PrintedRow row = RowOf(name_, name_ + rest, time[0], time[1] == "m" ? "min" : time[1]);
    row.step = kRelativeStep * row.value;
    AddRow(row);
  }

  // A name, or a part of one, is padded to the width of its column, which tells it from most text
  // that the program prints itself.
  bool IsNameLine(const std::string& line) const {
    return line.size() > width_ && line[0] != ' ' && line.compare(width_ - 2, 2, "  ") == 0;
  }

  // Catch2 wraps a name at a space, at punctuation, or else with a hyphen in the last column.
  void AddToName(const std::string& line) {
    // Only the last line of a name has more text. If no counts followed one, it was not a name.
    if (std::exchange(name_has_ended_, line.find_first_not_of(' ', width_) != line.npos))
      name_.clear();
    const std::string part(absl::StripTrailingAsciiWhitespace(line.substr(0, width_)));
    if (last_part_fills_column_ && name_.ends_with('-')) {
      name_.pop_back();
    } else if (!name_.empty() && !absl::StrContains(":/\\=*&+-", name_.back()) &&
               !absl::StrContains(":<([{|", part[0])) {
      name_ += ' ';
    }
    name_ += part;
    last_part_fills_column_ = part.size() == width_ - 2;
  }

  void AddRow(PrintedRow row) {
    row.title = title_;
    rows_.push_back(std::move(row));
    name_.clear();
    counted_ = false;
  }

  void EndTable() {
    if (counted_) AddRow(Misprinted(name_, name_, "no mean"));
    name_.clear();
    width_ = 0;
  }

  PrintedRows rows_;
  // A test case's name stands between two rules of dashes, before a rule of dots.
  std::string since_rule_;
  std::string before_rule_;
  std::string title_;
  size_t width_ = 0;  // That of the column of names, or 0 outside a table.
  bool analysed_ = false;
  std::string name_;  // That of the benchmark whose mean is still to come.
  bool name_has_ended_ = false;
  bool last_part_fills_column_ = false;
  bool counted_ = false;  // Whether its numbers of samples and iterations have been seen.
};

}  // namespace

PrintedRows ReadCatch2(const std::vector<std::string>& lines) {
  Catch2Reader reader;
  for (const std::string& line : lines) reader.Read(line);
  return std::move(reader).Finish();
}

}  // namespace algorace
