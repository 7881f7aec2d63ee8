#include "algorace/report/document.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <filesystem>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "algorace/base/decimal.h"
#include "algorace/base/quote.h"

namespace algorace {
namespace {

using Row = std::vector<std::string>;
using Escape = std::string (*)(std::string_view);

template <class... Cases>
struct Overloaded : Cases... {
  using Cases::operator()...;
};
template <class... Cases>
Overloaded(Cases...) -> Overloaded<Cases...>;

// Draws each block with the one of `cases` that takes its type.
std::string Draw(const Document& document, auto... cases) {
  std::string page;
  bool after_table = false;
  for (const auto& block : document) {
    const bool is_table = std::holds_alternative<Table>(block);
    if (std::exchange(after_table, is_table) && is_table && !page.ends_with("\n\n")) page += "\n";
    page += std::visit(Overloaded{cases...}, block);
  }
  return page;
}

std::string Plain(std::string_view text) { return Printable(text); }

std::string EscapeMarkdown(std::string_view text) {
  std::string escaped;
  for (const char c : Printable(text))
    escaped += absl::StrContains("\\`*_[]|~$#", c) ? std::string{'\\', c} : std::string{c};
  absl::StrReplaceAll({{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}, {"@", "&#64;"}}, &escaped);
  absl::StrReplaceAll({{"://", "\\://"}, {"www.", "www\\."}}, &escaped);
  return escaped.starts_with('-') || escaped.starts_with('+') ? "\\" + escaped : escaped;
}

std::string Lines(const std::string& text, const char* indent, Escape escape) {
  std::string lines;
  for (const absl::string_view line : absl::StrSplit(text, '\n', absl::SkipEmpty())) {
    lines += indent + escape(std::string(line)) + "\n";
  }
  return lines;
}

// The table without its empty columns, escaped, and with the titles as its first row.
Table Prepared(const Table& table, Escape escape) {
  Table prepared;
  prepared.rows.resize(table.rows.size() + 1);
  for (size_t c = 0; c < table.columns.size(); ++c) {
    if (std::ranges::all_of(table.rows, [&](const Row& row) { return row[c].empty(); })) continue;
    prepared.columns.push_back(table.columns[c]);
    prepared.rows[0].push_back(escape(table.columns[c].title));
    for (size_t r = 0; r < table.rows.size(); ++r) {
      prepared.rows[r + 1].push_back(escape(table.rows[r][c]));
    }
  }
  return prepared;
}

// The number of code points in UTF-8 text, which is that of the bytes that do not continue one.
size_t Width(const std::string& text) {
  return static_cast<size_t>(
      std::ranges::count_if(text, [](char c) { return (c & 0xC0) != 0x80; }));
}

std::string TextTable(const Table& table) {
  std::vector<size_t> widths(table.columns.size());
  for (const Row& row : table.rows) {
    for (size_t c = 0; c < row.size(); ++c) widths[c] = std::max(widths[c], Width(row[c]));
  }
  std::string text;
  for (const Row& row : table.rows) {
    std::string line;
    for (size_t c = 0; c < row.size(); ++c) {
      const std::string gap(widths[c] - Width(row[c]), ' ');
      line += "  " + (table.columns[c].numeric ? gap + row[c] : row[c] + gap);
    }
    text += line.substr(0, line.find_last_not_of(' ') + 1) + "\n";
  }
  return text;
}

// The listings as the columns of a plain table, with each line indented by two spaces.
std::string TextColumns(const SideBySide& listings) {
  Table table;
  for (const auto& [title, text] : listings.columns) {
    const Row lines =
        absl::StrSplit(Lines(absl::StrCat(title, "\n", text), "", Plain), '\n', absl::SkipEmpty());
    table.rows.resize(std::max(table.rows.size(), lines.size()), Row(listings.columns.size()));
    for (size_t i = 0; i < lines.size(); ++i)
      table.rows[i][table.columns.size()] = (table.columns.empty() ? "" : "| ") + lines[i];
    table.columns.emplace_back();
  }
  return TextTable(table);
}

std::string HtmlColumns(const SideBySide& listings) {
  std::string html = "<div class=\"figures\">\n";
  for (const auto& [title, text] : listings.columns) {
    absl::StrAppendFormat(
        &html, "<figure><figcaption>%s</figcaption><pre tabindex=\"0\">%s</pre></figure>\n",
        EscapeXml(title), Lines(text, "", EscapeXml));
  }
  return html + "</div>\n";
}

std::string MarkdownTable(Table table) {
  Row rule;
  for (const Table::Column& column : table.columns)
    rule.emplace_back(column.numeric ? "--:" : "---");
  table.rows.insert(table.rows.begin() + 1, rule);
  std::string text;
  for (const Row& row : table.rows) text += "| " + absl::StrJoin(row, " | ") + " |\n";
  return text + "\n";
}

std::string HtmlTable(const Table& table) {
  const bool noted = !table.columns.empty() && table.columns.back().title == "Note";
  const size_t across = table.columns.size() - (noted ? 1 : 0);
  std::string html = "<div class=\"scroll\" tabindex=\"0\"><table>\n";
  for (const Row& row : table.rows) {
    const bool titles = &row == table.rows.data();
    html += row.empty() || row[0].empty() ? "<tr>" : "<tr class=\"first\">";
    for (size_t c = 0; c < across; ++c) {
      // A name may break after a slash, and numbers after an arrow.
      const bool numeric = table.columns[c].numeric;
      const std::string cell = numeric && !titles
                                   ? absl::StrReplaceAll(row[c], {{"→ ", "→ "}, {" ", "&nbsp;"}})
                                   : absl::StrReplaceAll(row[c], {{"/", "/<wbr>"}});
      absl::StrAppendFormat(&html, "<%1$s%2$s>%3$s</%1$s>", titles ? "th" : "td",
                            numeric ? " class=\"number\"" : "", cell);
    }
    html += "</tr>\n";
    if (titles || across == row.size() || row.back().empty()) continue;
    absl::StrAppendFormat(&html, "<tr><td></td><td colspan=\"%d\"><p>%s</p></td></tr>\n",
                          across - 1, row.back());
  }
  return html + "</table></div>\n";
}

constexpr const char* kHtmlPage = R"(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>%s</title>
<style>
:root { color-scheme: light dark; background: #fff; color: #1f2328; }
@media (prefers-color-scheme: dark) { :root { background: #0d1117; color: #e6edf3; } }
body { font: 16px/1.5 system-ui, sans-serif; max-width: 76rem; margin: auto; padding: 1rem;
       overflow-wrap: anywhere; }
p { max-width: 52rem; }
h1 + p { font-size: 1.2rem; }
h2 { margin-top: 2.5rem; border-bottom: 1px solid #8886; }
.figures { display: grid; gap: 1.5rem; margin: 1.5rem 0; align-items: start;
           grid-template-columns: repeat(auto-fill, minmax(min(28rem, 100%%), 1fr)); }
.figures svg { width: 100%%; max-width: 32rem; height: auto; }
.scroll, pre { overflow-x: auto; margin: 1rem 0; }
pre { white-space: pre-wrap; font-size: .85rem; }
figure { margin: 0; min-width: 0; }
figcaption { font-weight: 600; }
figure pre { white-space: pre; font-size: .78rem; margin: .5rem 0; }
table { border-collapse: collapse; font-size: .9rem; font-variant-numeric: tabular-nums; }
th, td { padding: .15rem .6rem; text-align: left; vertical-align: top; min-width: 6.8em; }
th { vertical-align: bottom; overflow-wrap: normal; }
tr.first + tr.first, tr + tr.first { border-top: 1px solid #8884; }
.number { text-align: right; min-width: 0; overflow-wrap: normal; }
td p { margin: 0; max-width: 65vw; font-style: italic; opacity: .8; }
@media (max-width: 40rem) {
  body { padding: .6rem; }
  h1 + p { font-size: 1.05rem; }
  table { font-size: .75rem; }
  th, td { padding: .15rem .25rem; }
  td.number { white-space: nowrap; }
}
</style>
<main>
%s</main>
</html>
)";

}  // namespace

Table::Table(const std::string& titles) {
  for (const absl::string_view title : absl::StrSplit(titles, '|', absl::SkipEmpty()))
    columns.push_back({std::string(absl::StripPrefix(title, ">")), title[0] == '>'});
}

std::string ToText(const Document& document, bool colour) {
  const std::string text = Draw(
      document,
      [&](const Heading& heading) {
        const std::string title = Plain(heading.text);
        return "\n" + (colour ? "\033[1;36m" + title + "\033[0m" : title) + "\n";
      },
      [](const Paragraph& paragraph) { return Plain(paragraph.text) + "\n"; },
      [](const Listing& listing) { return Lines(listing.text, "  ", Plain); },
      [](const SideBySide& listings) { return TextColumns(listings); },
      [](const Table& table) { return TextTable(Prepared(table, Plain)); },
      [](const Figures&) { return std::string(); });
  return text.substr(text.starts_with('\n') ? 1 : 0);
}

std::string ToMarkdown(const Document& document) {
  return Draw(
      document,
      [](const Heading& heading) {
        return std::string(static_cast<size_t>(heading.level), '#') + " " +
               EscapeMarkdown(heading.text) + "\n\n";
      },
      [](const Paragraph& paragraph) { return EscapeMarkdown(paragraph.text) + "\n\n"; },
      [](const Listing& listing) { return Lines(listing.text, "    ", Plain) + "\n"; },
      [](const SideBySide& listings) { return Lines(TextColumns(listings), "  ", Plain) + "\n"; },
      [](const Table& table) { return MarkdownTable(Prepared(table, EscapeMarkdown)); },
      [](const Figures& figures) {
        std::string links;
        for (const auto& [name, svg, file] : figures.plots) {
          if (!file.empty())
            links += "![" + std::filesystem::path(file).stem().string() + "](" + file + ")\n";
        }
        return links.empty() ? links : links + "\n";
      });
}

std::string ToHtml(const Document& document, std::string_view title) {
  const std::string body = Draw(
      document,
      [](const Heading& heading) {
        return absl::StrFormat("<h%d>%s</h%d>\n", heading.level, EscapeXml(heading.text),
                               heading.level);
      },
      [](const Paragraph& paragraph) { return "<p>" + EscapeXml(paragraph.text) + "</p>\n"; },
      [](const Listing& listing) {
        return "<pre>" + Lines(listing.text, "", EscapeXml) + "</pre>\n";
      },
      [](const SideBySide& listings) { return HtmlColumns(listings); },
      [](const Table& table) { return HtmlTable(Prepared(table, EscapeXml)); },
      [](const Figures& figures) {
        std::string html = "<div class=\"figures\">\n";
        for (const Figures::Plot& plot : figures.plots) html += plot.svg;
        return html + "</div>\n";
      });
  return absl::StrFormat(kHtmlPage, EscapeXml(title), body);
}

std::string ToCsv(const Table& table) {
  const auto field = [](std::string* line, const std::string& text) {
    std::string shown = Printable(text);
    // A spreadsheet would run these as formulas.
    const size_t first = shown.find_first_not_of(' ');
    if (first != std::string::npos && shown.find_first_of("=+-@") == first) shown.insert(0, "'");
    const bool plain = shown.find_first_of(",;\"") == std::string::npos;
    *line += plain ? shown : '"' + absl::StrReplaceAll(shown, {{"\"", "\"\""}}) + '"';
  };
  Row titles;
  for (const Table::Column& column : table.columns) titles.push_back(column.title);
  std::string csv = absl::StrJoin(titles, ",", field) + "\n";
  for (const Row& row : table.rows) csv += absl::StrJoin(row, ",", field) + "\n";
  return csv;
}

std::string EscapeXml(std::string_view text) {
  return absl::StrReplaceAll(
      Printable(text),
      {{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}, {"\"", "&quot;"}, {"'", "&#39;"}});
}

std::string Rounded(double value) {
  if (!std::isfinite(value) || value <= 0) return absl::StrCat(value);
  constexpr int kDigits = 3;
  constexpr double kLeastShown = 1e-30;
  constexpr double kMostShown = 1e30;
  value = RoundToSignificant(std::clamp(value, kLeastShown, kMostShown), kDigits);
  const int decimals = std::max(0, kDigits - 1 - static_cast<int>(std::floor(std::log10(value))));
  std::string text = absl::StrFormat("%.*f", decimals, value);
  for (size_t at = text.size(); decimals == 0 && at > 3; at -= 3) text.insert(at - 3, ",");
  return text;
}

std::string SizeName(uint64_t size) {
  // Powers of two and of ten are written in full up to these limits.
  constexpr uint64_t kMostPlainPowerOfTwo = 1ULL << 32;
  constexpr size_t kMostPlainDigits = 6;
  if (size > kMostPlainPowerOfTwo && std::has_single_bit(size))
    return absl::StrCat("2^", std::countr_zero(size));
  std::string digits = std::to_string(size);
  const bool power = digits[0] == '1' && digits.find_first_not_of('0', 1) == std::string::npos;
  return power && digits.size() > kMostPlainDigits ? absl::StrCat("10^", digits.size() - 1)
                                                   : digits;
}

std::string Duration(double nanoseconds) {
  constexpr double kRoundsToThousand = 999.5;
  for (const char* unit : {" ns", " µs", " ms"}) {
    if (nanoseconds < kRoundsToThousand) return Rounded(nanoseconds) + unit;
    nanoseconds /= 1000;
  }
  return Rounded(nanoseconds) + " s";
}

std::string FormatCount(double value) {
  constexpr double kLeastNonZero = 0.0005;
  if (value < kLeastNonZero) return "0";
  std::string text = Rounded(value);
  if (text.find('.') == std::string::npos) return text;
  text.erase(text.find_last_not_of('0') + 1);
  return text.substr(0, text.size() - (text.ends_with('.') ? 1 : 0));
}

std::string WithUnit(double value, const std::string& unit) {
  constexpr double kLeastWithoutDecimals = 1000;
  const std::string number = value < kLeastWithoutDecimals ? absl::StrFormat("%.4g", value)
                                                           : absl::StrFormat("%.0f", value);
  return unit.empty() ? number : number + " " + unit;
}

std::string Bytes(double bytes) {
  if (bytes < 1024) return FormatCount(bytes) + " B";
  return bytes < 1 << 20 ? Rounded(bytes / 1024) + " KiB" : Rounded(bytes / (1 << 20)) + " MiB";
}

}  // namespace algorace
