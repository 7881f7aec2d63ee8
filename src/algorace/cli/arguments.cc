#include "algorace/cli/arguments.h"

#include <algorithm>
#include <charconv>

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "algorace/algorace.h"
#include "algorace/base/decimal.h"
#include "algorace/base/names.h"
#include "algorace/base/quote.h"
#include "algorace/os/terminal.h"
#include "algorace/subjects/printed/reader.h"

namespace algorace::cli {

void RequireDistinct(const Names& values, const char* flag) {
  for (const std::string& value : values) {
    if (value.find_first_not_of(" \t\n") == std::string::npos)
      throw Error(std::string(flag) + " is empty");
    if (std::ranges::count(values, value) > 1)
      throw Error(flag + (" " + Quote(value)) + " is given twice");
  }
}

void Read(const std::string& text, Allowed allowed, double& value) {
  const auto [least, most] = allowed;
  value = ParseDecimal(text);
  if (value >= least && value <= most) return;
  throw Error(absl::StrFormat("%s is not a number of at least %g%s", Quote(text), least,
                              std::isinf(most) ? "" : absl::StrFormat(" and at most %g", most)));
}

void Read(const std::string& text, Allowed allowed, uint64_t& value) {
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size()) {
    throw Error(Quote(text) + " is not a whole number in plain digits");
  }
  double in_range = 0;
  Read(text, allowed, in_range);
}

Arguments::Arguments(Names start, Names words, const std::string& purpose,
                     const std::string& last_line)
    : CLI::App(purpose, absl::StrJoin(start, " ")),
      start_(std::move(start)),
      words_(std::move(words)) {
  footer(last_line);
}

CLI::Option* Arguments::Add(const std::string& flag, const std::string& type, Names& values,
                            const std::string& about) {
  return AddReader(flag, type, about, /*many=*/true,
                   [&values](const std::string& text) { values.push_back(text); });
}

CLI::Option* Arguments::AddReader(const std::string& flag, const std::string& type,
                                  const std::string& about, bool many,
                                  std::function<void(const std::string&)> read) {
  const auto read_all = [this, flag, read = std::move(read)](const CLI::results_t& texts) {
    try {
      std::ranges::for_each(texts, read);
    } catch (const Error& error) {
      const bool in_file = configured_.contains(flag);
      throw CLI::ValidationError(in_file ? flag.substr(2) + " in the --config file" : flag,
                                 error.what());
    }
    return true;
  };
  CLI::Option* option = add_option(flag, read_all, about)->type_name(type);
  if (!many) return option;
  return option->expected(1, -1)->allow_extra_args(!flag.starts_with("--"));
}

CLI::Option* Arguments::Unrepeated(CLI::Option* option) {
  unrepeated_.insert(option);
  return option;
}

void Arguments::SetDefault(CLI::Option* option, const Names& values) {
  if (option->count() > 0) return;
  configured_.insert(option->get_name());
  option->add_result(values);
}

void Arguments::Format(std::string& format, const Names& choices) {
  const auto read = [&format, choices](const std::string& text) {
    format = choices[IndexOf(choices, text, "choice")];
  };
  Unrepeated(AddReader("--format", absl::StrJoin(choices, "|"), "Output format (default text)",
                       /*many=*/false, read));
}

void Arguments::MemoryLimit(double& bytes) {
  const auto read = [&bytes](const std::string& text) {
    Read(text, {.least = 1}, bytes);
    bytes *= 1 << 20;
  };
  AddReader("--memory-limit", "MIB",
            absl::StrFormat("A run that uses more has failed (default %.0f)", bytes / (1 << 20)),
            /*many=*/false, read);
}

void Arguments::Metric(Metrics& metrics) {
  // Time is measured by default, and otherwise only if it is named.
  const auto first = std::make_shared<bool>(true);
  const auto read = [&metrics, first](const std::string& text) {
    if (std::exchange(*first, false)) metrics.time = false;
    for (const std::string& metric : Names(absl::StrSplit(text, ','))) {
      if (metric.empty() && !text.empty()) continue;
      IndexOf({"time", "instructions", "memory", "both"}, metric, "metric");
      metrics.time |= metric == "time" || metric == "both";
      metrics.instructions |= metric == "instructions" || metric == "both";
      metrics.memory |= metric == "memory";
    }
  };
  AddReader("--metric", "LIST",
            "time (the default), instructions, memory, or a list such as time,memory; both is the "
            "first two",
            /*many=*/true, read);
}

void Arguments::Out(std::optional<std::string>& folder, const char* about) {
  Unrepeated(Add("--out", "DIR", folder, about));
}

void Arguments::Reading(std::string& way, std::vector<Pattern>& higher_is_better) {
  AddReader("--read", "catch2|nanobench|REGEX|none",
            "Go by the numbers that a command prints; a REGEX has groups for the name, the value "
            "and perhaps the unit (default: Catch2's or nanobench's rows, if it prints any)",
            /*many=*/false, [&way](const std::string& text) { RequireWayToRead(way = text); });
  AddReader("--higher-is-better", "REGEX", "The printed numbers that are throughputs or scores",
            /*many=*/true, [&higher_is_better](const std::string& text) {
              if (!text.empty()) higher_is_better.emplace_back(text);
            });
}

void Arguments::Seed(uint64_t& seed) {
  Add("--seed", "S", seed, "Seed of the generated inputs (default 1)");
}

void Arguments::Target(std::optional<std::string>& target) {
  Add("--target", "SIMD", target, "Pin the SIMD target (default: the best)");
}

void Arguments::Timeout(double& seconds) {
  Add("--timeout", "SECONDS", seconds,
      absl::StrFormat("A run that takes longer has hung (default %g)", seconds), kSeconds);
}

void Arguments::Why(bool& why) {
  Unrepeated(
      add_flag("--why", why, "Name the cause of each gap to the leader, and show the hot lines"));
}

Invocation Arguments::Parse(Names* after_dashes) {
  Invocation invocation = {start_};
  invocation.typed = invocation.Line();
  for (const std::string& word : words_) invocation.typed += " " + ShellWord(word);
  const auto dashes = after_dashes != nullptr ? std::ranges::find(words_, "--") : words_.end();
  if (dashes != words_.end()) invocation.after_dashes = {dashes + 1, words_.end()};
  try {
    parse(Names(std::reverse_iterator(dashes), words_.rend()));
  } catch (const CLI::CallForHelp&) {
    Print(help());
    throw HelpShown();
  } catch (const CLI::ParseError& error) {
    throw Error(absl::StrFormat("%s (see %s --help)", error.what(), get_name()));
  }
  if (after_dashes != nullptr)
    *after_dashes =
        invocation.after_dashes.empty() ? default_after_dashes : invocation.after_dashes;
  for (const CLI::Option* option : get_options()) {
    const std::string flag = option->get_name();
    if (unrepeated_.contains(option) || configured_.contains(flag) || option->empty()) continue;
    if (option->get_expected_min() > 0) {
      for (const std::string& text : option->results())
        invocation.arguments.push_back({flag, text});
    } else if (option->as<bool>()) {
      invocation.arguments.push_back({flag});
    }
  }
  return invocation;
}

}  // namespace algorace::cli
