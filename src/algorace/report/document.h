// A model of a page that can be drawn as text, Markdown or HTML. Every string in it is plain text,
// whoever wrote it. Only the functions here turn it into markup, and they escape it.
//
//   Table table("Variant|>Time");
//   table.rows.push_back({"radix", Duration(1500)});
//   const std::string page = ToMarkdown({Heading{"Sorting"}, table});
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace algorace {

struct Heading {
  std::string text;
  int level = 2;
};

struct Paragraph {
  std::string text;
};

// Lines whose layout matters.
struct Listing {
  std::string text;
};

// Listings that stand beside each other, each under its title.
struct SideBySide {
  struct Column {
    std::string title;
    std::string text;
  };
  std::vector<Column> columns{};
};

struct Table {
  struct Column {
    std::string title;
    bool numeric = false;
  };

  // Takes the columns' titles, separated by bars. A title that starts with > marks a numeric
  // column.
  explicit Table(const std::string& titles = "");

  // If the last column is called Note, HTML shows each note under its row.
  std::vector<Column> columns;
  std::vector<std::vector<std::string>> rows;
};

// Pictures side by side, from plot.h. HTML holds them, and Markdown links to those that have a
// file.
struct Figures {
  struct Plot {
    std::string name{};  // What it shows, such as sort-random-time.
    std::string svg{};
    std::string file{};  // A path that needs no escaping.
  };

  std::vector<Plot> plots{};
};

using Document = std::vector<std::variant<Heading, Paragraph, Listing, SideBySide, Table, Figures>>;

// These three leave out columns that are empty throughout.
std::string ToText(const Document& document, bool colour);
std::string ToMarkdown(const Document& document);
std::string ToHtml(const Document& document, std::string_view title);

std::string ToCsv(const Table& table);

std::string EscapeXml(std::string_view text);

// Three significant digits without an exponent, and with thousands grouped: 0.0312, 4.50, 12,300.
std::string Rounded(double value);

// Like Rounded, but without trailing zeros after the point, for counts: 0, 2, 0.25.
std::string FormatCount(double value);

// A size in digits, or as a power if it is a large one: 1000, 1048576, 10^12, 2^40.
std::string SizeName(uint64_t size);

// Nanoseconds in a fitting unit.
std::string Duration(double nanoseconds);

std::string Bytes(double bytes);

// A number that a program printed, with its unit if it has one. A whole number keeps all its
// digits.
std::string WithUnit(double value, const std::string& unit);

}  // namespace algorace
