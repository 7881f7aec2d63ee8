// CLI11 is slow to compile, so no other file includes it. It only splits the words: its numbers
// follow the locale, and it would take -1 as 2^64 - 1 and 010 as 8.
#include "algorace/cli/arguments.h"

#include <algorithm>
#include <charconv>

#include "CLI/CLI.hpp"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "algorace/algorace.h"
#include "algorace/base/decimal.h"
#include "algorace/base/names.h"
#include "algorace/base/quote.h"
#include "algorace/os/terminal.h"

namespace algorace::cli {
namespace {

void Declare(const Option& option, CLI::App& app) {
  static std::string unused_word;
  static Names unused_words;
  if (option.flag != nullptr) return void(app.add_flag(option.name, *option.flag, option.help));
  CLI::Option* added = option.many ? app.add_option(option.name, unused_words, option.help)
                                   : app.add_option(option.name, unused_word, option.help);
  added->type_name(option.type)->required(option.required);
  if (option.name.starts_with("--")) added->allow_extra_args(false);
}

void Take(const Option& option, const Names& given, Invocation& invocation) try {
  for (const std::string& text : given) {
    if (option.take) option.take(option, text);
    if (!option.repeated || (option.flag != nullptr && !*option.flag)) continue;
    invocation.arguments.push_back({option.name, option.take ? std::optional(text) : std::nullopt});
  }
} catch (const Error& error) {
  throw CLI::ValidationError(option.name, error.what());
}

void TakeDefault(const Option& option, const Names& values) try {
  for (const std::string& text : values)
    option.take ? option.take(option, text) : void(*option.flag = text == "true");
} catch (const Error& error) {
  throw CLI::ValidationError(option.name.substr(2) + " in the --config file", error.what());
}

}  // namespace

void RequireDistinct(const Names& values, const char* flag) {
  for (const std::string& value : values) {
    if (value.find_first_not_of(" \t\n") == std::string::npos)
      throw Error(std::string(flag) + " is empty");
    if (std::ranges::count(values, value) > 1)
      throw Error(flag + (" " + Quote(value)) + " is given twice");
  }
}

void Option::Read(const std::string& text, std::string& value) const {
  if (!choices.empty()) IndexOf(choices, text, "choice");
  value = text;
}

void Option::Read(const std::string& text, double& value) const {
  value = ParseDecimal(text);
  if (value >= least && value <= most) return;
  throw Error(absl::StrFormat("%s is not a number of at least %g%s", Quote(text), least,
                              std::isinf(most) ? "" : absl::StrFormat(" and at most %g", most)));
}

void Option::Read(const std::string& text, uint64_t& value) const {
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size()) {
    throw Error(Quote(text) + " is not a whole number in plain digits");
  }
  double in_range = 0;
  Read(text, in_range);
}

void Option::Read(const std::string& text, Metrics& value) const {
  for (const std::string& metric : Names(absl::StrSplit(text, ','))) {
    if (metric.empty() && !text.empty()) continue;
    IndexOf({"time", "instructions", "memory", "both"}, metric, "metric");
    value.time |= metric == "time" || metric == "both";
    value.instructions |= metric == "instructions" || metric == "both";
    value.memory |= metric == "memory";
  }
}

void Arguments::Format(std::string& format, Names choices) {
  Add("--format", absl::StrJoin(choices, "|").c_str(), format, "Output format (default text)")
      .Unrepeated()
      .choices = std::move(choices);
}

void Arguments::MemoryLimit(double& bytes) {
  Add("--memory-limit", "MIB", bytes,
      absl::StrFormat("A run that uses more has failed (default %.0f)", bytes / (1 << 20)))
      .AtLeast(1)
      .take = [&bytes](const Option& self, const std::string& text) {
    self.Read(text, bytes);
    bytes *= 1 << 20;
  };
}

void Arguments::Metric(Metrics& metrics) {
  Option& option = Add("--metric", "LIST", metrics,
                       "time (the default), instructions, memory, or a list such as time,memory; "
                       "both is the first two");
  option.many = true;
  option.take = [&metrics, first = true](const Option& self, const std::string& text) mutable {
    if (std::exchange(first, false)) metrics.time = false;
    self.Read(text, metrics);
  };
}

void Arguments::Out(std::optional<std::string>& folder, const char* help) {
  Add("--out", "DIR", folder, help).Unrepeated();
}

void Arguments::Seed(uint64_t& seed) {
  Add("--seed", "S", seed, "Seed of the generated inputs (default 1)");
}

void Arguments::Target(std::optional<std::string>& target) {
  Add("--target", "SIMD", target, "Pin the SIMD target (default: the best)");
}

void Arguments::Timeout(double& seconds) {
  Add("--timeout", "SECONDS", seconds,
      absl::StrFormat("A run that takes longer has hung (default %g)", seconds))
      .AtLeast(0.001);
}

std::string Arguments::Peek(const std::string& flag) const {
  for (auto word = words.begin(); word != words.end(); ++word) {
    if (word->starts_with(flag + "=")) return word->substr(flag.size() + 1);
    if (*word == flag && word + 1 != words.end()) return word[1];
  }
  return defaults.contains(flag) ? absl::StrJoin(defaults.at(flag), "") : "";
}

Invocation Arguments::Parse(Names* after_dashes) {
  CLI::App app(purpose, absl::StrJoin(start, " "));
  app.footer(footer);
  for (const auto& [name, about] : commands) app.add_subcommand(name, about);
  for (const Option& option : options) Declare(option, app);
  for (const Option& option : options) {
    for (const std::string& other : option.excludes) app.get_option(option.name)->excludes(other);
    for (const std::string& other : option.needs) app.get_option(option.name)->needs(other);
  }
  Invocation invocation = {start};
  invocation.typed = invocation.Line();
  for (const std::string& word : words) invocation.typed += " " + ShellWord(word);
  if (const auto dashes = std::ranges::find(words, "--"); after_dashes && dashes != words.end()) {
    *after_dashes = invocation.after_dashes = {dashes + 1, words.end()};
    words.erase(dashes, words.end());
  }
  try {
    app.parse(Names(words.rbegin(), words.rend()));
    for (const Option& option : options) {
      const Names& given = app.get_option(option.name)->results();
      given.empty() ? TakeDefault(option, defaults[option.name]) : Take(option, given, invocation);
    }
    if (after_dashes && after_dashes->empty()) *after_dashes = defaults["--"];
    return invocation;
  } catch (const CLI::CallForHelp&) {
    Print(app.help());
    throw HelpShown();
  } catch (const CLI::ParseError& error) {
    throw Error(absl::StrFormat("%s (see %s --help)", error.what(), app.get_name()));
  }
}

}  // namespace algorace::cli
