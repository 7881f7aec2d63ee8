// Reads the benchmarks in a program's standard output, in the way that --read names.
//
//   const RowReader reader("^(size) ([0-9]+)");
//   const double bytes = reader.Read("size 4096\n")[0].value;
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "algorace/measure/samples.h"
#include "algorace/os/pattern.h"

namespace algorace {

// The value of --read with which a command is timed as a whole, whatever it prints.
inline constexpr const char* kReadNothing = "none";

class RowReader {
 public:
  // `way` is "catch2", "nanobench", or a regular expression whose groups are the name, the value
  // and perhaps the unit. Throws Error if it is none of these.
  explicit RowReader(const std::string& way);

  // Reads the rows of each harness that is named. Tests in Catch2 may use nanobench as well.
  RowReader(bool catch2, bool nanobench) : catch2_(catch2), nanobench_(nanobench) {}

  PrintedRows Read(std::string_view output) const;

  // Names what it looks for, such as "nanobench's rows".
  std::string Sought() const;

 private:
  bool catch2_;
  bool nanobench_;
  std::optional<Pattern> pattern_;
};

// Whether a value of --read is a regular expression, and not one of its words.
bool IsPatternToRead(const std::string& way);

// Throws Error unless the text is a value that --read can have.
void RequireWayToRead(const std::string& way);

// Returns the reader for `way`, or nothing for kReadNothing. If `way` is empty, it goes by the
// outputs, one from each side, and returns nothing unless they hold a harness's rows. Throws Error
// if they hold Google Benchmark's, since such a program has to be given as a suite.
std::optional<RowReader> ChooseReader(const std::string& way,
                                      const std::vector<std::string>& outputs);

}  // namespace algorace
