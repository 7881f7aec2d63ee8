#include "algorace/report/gate_report.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "algorace/base/names.h"
#include "algorace/base/quote.h"
#include "algorace/decide/verdict_file.h"
#include "algorace/report/causes.h"
#include "algorace/report/document.h"

namespace algorace {
namespace {

// With more findings than this, unchanged ones are listed only if they have a note.
constexpr size_t kMostUnchangedShown = 20;

std::string VerdictLabel(const Finding& finding) {
  return NameOf(finding.verdict) + (finding.accepted ? " (accepted)" : "");
}

std::string Headline(const GateResult& result) {
  std::vector<std::string> labels;  // Worst first, as the findings are.
  std::map<std::string, size_t> counts;
  for (const Finding& finding : result.findings) {
    if (counts[VerdictLabel(finding)]++ == 0) labels.push_back(VerdictLabel(finding));
  }
  for (std::string& label : labels) label = absl::StrCat(counts[label], " ", label);
  return absl::StrFormat("%s: %s (threshold %g%%)%s", absl::AsciiStrToUpper(OutcomeOf(result)),
                         absl::StrJoin(labels, ", "), result.threshold,
                         result.all_new             ? "; there is nothing to compare with yet"
                         : ComparedAnything(result) ? ""
                                                    : "; nothing was compared");
}

std::string Interval(const Estimate& ratio) {
  return ratio.bounded() ? absl::StrFormat("%.3f–%.3f", ratio.low, ratio.high) : "unbounded";
}

std::string Named(const Commit& commit) {
  return absl::StrCat(commit.modified ? "the working tree, on top of " : "", commit.Short(), " ",
                      Quote(commit.subject, 200));
}

using Amount = std::string (*)(double);

std::string FromTo(const auto& change, Amount amount) {
  return amount(change.base) + " → " + amount(change.head);
}

std::vector<std::string> RowOf(const Finding& finding, double usual_threshold) {
  std::vector<std::string> row = {finding.name, finding.suite, VerdictLabel(finding)};
  const auto add = [&](const std::optional<Change>& change, Amount amount) {
    row.push_back(change ? FromTo(*change, amount) : "");
  };
  const auto add_ratio = [&](const std::optional<Change>& change) {
    row.push_back(change ? absl::StrFormat("%.3f", change->ratio.value) : "");
    row.push_back(change ? Interval(change->ratio) : "");
  };
  add(finding.time, Duration);
  if (finding.time && !finding.unit.empty() && finding.unit != "op")
    row.back() += " per " + finding.unit;
  row.push_back(finding.value ? WithUnit(finding.value->base, finding.unit) + " → " +
                                    WithUnit(finding.value->head, finding.unit)
                              : "");
  add_ratio(finding.value ? finding.value : finding.time);
  add(finding.real_time, Duration);
  add_ratio(finding.real_time);
  add(finding.instructions, Rounded);
  add_ratio(finding.instructions);
  add(finding.allocations, FormatCount);
  add(finding.peak_bytes, Bytes);
  Finding noted = {.name = "", .note = finding.note};
  if (finding.allocations && finding.allocations->verdict == Verdict::kHeavier)
    noted.Note("more allocations");
  if (finding.peak_bytes && finding.peak_bytes->verdict == Verdict::kHeavier)
    noted.Note("a higher peak");
  row.push_back(finding.threshold == usual_threshold ? ""
                                                     : absl::StrFormat("%g%%", finding.threshold));
  row.push_back(noted.note);
  return row;
}

void AddFunctions(const std::vector<Counted>& functions, const char* title, Amount amount,
                  Document& document) {
  Table table(absl::StrCat("Function|Edited|Line|>", title, "|>Change|Called from"));
  for (const Counted& function : functions) {
    const double change = std::abs(function.head - function.base);
    table.rows.push_back(
        {function.name, function.edited ? "yes" : "", function.place, FromTo(function, amount),
         change == 0 ? "0" : (function.head > function.base ? "+" : "−") + amount(change),
         absl::StrJoin(function.callers, " ← ")});
  }
  if (!table.rows.empty()) document.emplace_back(table);
}

std::string DescribeCounts(const Explanation& why) {
  if (why.iterations == 0) return "It could not be counted: " + why.note + ".";
  return absl::StrFormat(
      "Per iteration: instructions %s (%+.1f%%), allocations %s. Iterations counted: %s.%s",
      FromTo(why.instructions, Rounded), 100 * (why.instructions.head / why.instructions.base - 1),
      FromTo(why.allocations, FormatCount), FormatCount(why.iterations),
      why.note.empty() ? "" : " That may not be what was timed: " + why.note + ".");
}

void AddExplanation(const Finding& finding, bool with_loops, Document& document) {
  if (!finding.explanation) return;
  const Explanation& why = *finding.explanation;
  document.emplace_back(
      Heading{"Why " + finding.identity().Label() + " is " + NameOf(finding.verdict), 4});
  const bool profiled = why.profiles.size() == kSideNames.size();
  const auto side = [&](size_t which) {
    return NamedProfile{kSideNames[which], why.profiles[which]};
  };
  if (const Change* time = finding.Slowdown(); time != nullptr && profiled && why.cause) {
    document.emplace_back(Paragraph{
        DescribeGap(side(kHead), side(kBase), {time->ratio.value, *why.cause, "iteration"})});
  }
  document.emplace_back(Paragraph{DescribeCounts(why)});
  AddFunctions(why.timed_functions, "Sampled time", Duration, document);
  AddFunctions(why.functions, "Instructions", FormatCount, document);
  if (!profiled) return;
  for (const std::string& sentence : why.profiles[kHead].missing) {
    if (why.note.empty() || !absl::StrContains(sentence, why.note))
      document.emplace_back(Paragraph{sentence});
  }
  if (const SideBySide loops = HotLoops(side(kHead), side(kBase));
      with_loops && !loops.columns.empty())
    document.emplace_back(loops);
}

void AddFindings(const GateResult& result, Document& document) {
  Table table(
      "Benchmark|Suite|Verdict|>Time|>Value|>Ratio|>Interval|>Real time|>Ratio|>Interval|"
      ">Instructions|>Ratio|>Interval|>Allocations|>Peak memory|>Threshold|Note");
  for (const Finding& finding : result.findings) {
    const bool dull = finding.verdict == Verdict::kUnchanged && finding.note.empty();
    if (dull && result.findings.size() > kMostUnchangedShown) continue;
    table.rows.push_back(RowOf(finding, result.threshold));
  }
  if (!table.rows.empty()) document.emplace_back(table);
  if (result.identical) {
    document.emplace_back(
        Paragraph{std::string("What the two sides ran is byte for byte the same") +
                  (PassedAsIdentical(result) ? ", so nothing was timed." : ".")});
  }
  if (result.links > 0) {
    document.emplace_back(
        Paragraph{"The intervals cover the placement of the code: each side was linked " +
                  Plural(result.links, "time") + ", with its functions shuffled."});
  }
  for (const std::string& advice : result.advice) document.emplace_back(Paragraph{advice});
  for (const std::string& warning : result.warnings)
    document.emplace_back(Paragraph{"Warning: " + warning});
}

void AddRemedies(const GateResult& result, Document& document) {
  if (result.repeat.empty()) return;
  document.emplace_back(Heading{"What to do", 4});
  document.emplace_back(Paragraph{"To repeat it locally:"});
  document.emplace_back(Listing{absl::StrJoin(result.repeat, "\n")});
  if (std::ranges::count(result.findings, Verdict::kFailed, &Finding::verdict) > 0)
    document.emplace_back(Paragraph{
        "A benchmark that failed has to be fixed: --accept and Perf-Accept do not excuse it."});
  if (result.accept.empty()) return;
  document.emplace_back(
      Paragraph{result.accept[0].starts_with("--")
                    ? "If it is intended, accept it by adding:"
                    : "If it is intended, accept it by adding to a commit's message:"});
  document.emplace_back(Listing{absl::StrJoin(result.accept, "\n")});
}

Document VerdictDocument(const GateResult& result, bool with_loops) {
  Document document = {Heading{Headline(result), 3}};
  if (result.base_commit && result.head_commit) {
    document.emplace_back(Paragraph{"BASE: " + Named(*result.base_commit)});
    document.emplace_back(Paragraph{"HEAD: " + Named(*result.head_commit)});
  }
  AddFindings(result, document);
  for (const Finding& finding : result.findings) AddExplanation(finding, with_loops, document);
  return document;
}

Document BisectionDocument(const GateResult& result, bool with_loops) {
  const Bisection& search = *result.bisection;
  const auto followed = std::ranges::find(result.findings, search.followed, &Finding::identity);
  if (followed == result.findings.end() ||
      (followed->Changes().empty() && followed->verdict != Verdict::kFailed)) {
    Document document = VerdictDocument(result, with_loops);
    document.insert(document.begin(), Heading{"No slowdown was found between GOOD and BAD", 3});
    return document;
  }
  const bool fails = followed->verdict == Verdict::kFailed;
  const std::string other = (search.named ? "its parent " : "") + result.base;
  Document document = {
      Heading{search.named ? Named(*result.head_commit)
                           : absl::StrFormat("No commit can be named; suspects: %d in %s..%s",
                                             search.suspects, result.base, result.head),
              3},
      Paragraph{fails ? absl::StrFormat("%s fails there, and not in %s: %s.",
                                        followed->identity().Label(), other, followed->note)
                      : absl::StrFormat("%s is %s than in %s: ratio %.3f, interval %s.",
                                        followed->identity().Label(), NameOf(followed->verdict),
                                        other, followed->Worst().ratio.value,
                                        Interval(followed->Worst().ratio))}};
  for (const Finding& finding : result.findings) AddExplanation(finding, with_loops, document);
  document.emplace_back(Heading{"The benchmarks that got worse between GOOD and BAD", 4});
  AddFindings(result, document);
  Table steps("Commit|Against|>Ratio|>Interval|Subject|Note");
  for (const BisectionStep& step : search.steps) {
    steps.rows.push_back({step.commit.Short(), Commit{step.against}.Short(),
                          step.ratio ? absl::StrFormat("%.3f", step.ratio->value) : "",
                          step.ratio ? Interval(*step.ratio) : "",
                          Printable(step.commit.subject, 40), step.note});
  }
  document.emplace_back(Heading{"What each step measured", 4});
  document.emplace_back(steps);
  return document;
}

// Removes the suite's name if there is only one suite, since it then distinguishes nothing.
GateResult WithoutLoneSuite(GateResult result) {
  std::set<std::string> suites = {""};
  for (const Finding& finding : result.findings) suites.insert(finding.suite);
  if (suites.size() > 2) return result;
  for (Finding& finding : result.findings) finding.suite.clear();
  if (result.bisection) result.bisection->followed.suite.clear();
  return result;
}

// One row per metric of a benchmark, with bare numbers.
Table FlatVerdict(const GateResult& result) {
  Table table(
      "benchmark|verdict|accepted|metric|base|head|ratio|low|high|note|suite|accepted_by|unit");
  for (const Finding& finding : result.findings) {
    const auto add = [&](const char* metric, const std::optional<Change>& change) {
      if (!change) return;
      auto& row = table.rows.emplace_back(std::vector<std::string>{
          finding.name, NameOf(finding.verdict), finding.accepted ? "true" : "false", metric});
      for (const double number : {change->base, change->head, change->ratio.value,
                                  change->ratio.low, change->ratio.high}) {
        row.push_back(*metric != '\0' && std::isfinite(number) ? absl::StrCat(number) : "");
      }
      row.insert(row.end(), {finding.note, finding.suite, finding.accepted_by.value_or(Commit()).id,
                             finding.value ? finding.unit : ""});
    };
    add("time", finding.time);
    add("real_time", finding.real_time);
    add("instructions", finding.instructions);
    add("allocations", finding.allocations);
    add("peak_bytes", finding.peak_bytes);
    add("value", finding.value);
    if (finding.Changes().empty()) add("", Change());
  }
  return table;
}

}  // namespace

std::string DrawVerdict(const GateResult& result, const std::string& format, bool colour) {
  if (format == "json") return FormatVerdict(result);
  if (format == "csv") return ToCsv(FlatVerdict(result));
  const GateResult shown = WithoutLoneSuite(result);
  const bool with_loops = format == "html";
  Document document =
      result.bisection ? BisectionDocument(shown, with_loops) : VerdictDocument(shown, with_loops);
  const Machine& machine = result.machine;
  if (format != "text") {
    document.emplace_back(Paragraph{absl::StrFormat(
        "BASE is %s, and HEAD is %s. Judged on %s, %s, %s; %s.", result.base, result.head,
        machine.cpu, Plural(machine.cores, "core"), machine.system, machine.date)});
  }
  AddRemedies(result, document);
  if (format == "text") return ToText(document, colour);
  return format == "html" ? ToHtml(document, std::get<Heading>(document[0]).text)
                          : ToMarkdown(document);
}

}  // namespace algorace
