#include "algorace/subjects/command/checker.h"

#include <algorithm>
#include <array>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "algorace/base/quote.h"
#include "algorace/os/files.h"

namespace algorace {
namespace {

constexpr int kKattisAccepts = 42;
constexpr int kKattisRejects = 43;

// Runs the checker with these arguments. Returns its exit status, or -1 if it did not exit, and
// what it said.
std::pair<int, Failure> Ask(Program program, const std::string& arguments,
                            std::string_view input = "") {
  program.command += arguments;
  program.through_shell = NeedsShell(program.command);
  const ProgramRun ran = RunRaw(program, input);
  Failure said = ran.outcome.failure;
  said.detail = ran.outcome.errors.empty() ? ran.text().substr(0, 4096) : ran.outcome.errors;
  said.errors = OutputTail(said.detail);
  const int status = !said || said.kind == Failure::kExited ? static_cast<int>(said.amount) : -1;
  ReadShellStatus(said);
  return {status, said};
}

Ruling AsKattis(const Program& program, const Spool& input, const Spool& expected,
                const Spool& got) {
  const TemporaryFolder feedback;
  auto [status, said] = Ask(program,
                            absl::StrCat(" ", input.path(), " ", expected.path(), " ",
                                         ShellWord(feedback.path().string() + "/")),
                            got.text());
  if (const auto message = feedback.path() / "judgemessage.txt";
      exists(message) && !is_empty(message))
    said.errors = OutputTail(ReadText(message));
  if (status == kKattisAccepts) return {Ruling::kAccepted, said};
  if (status == kKattisRejects) return {Ruling::kRejected, said};
  said.hint = "; a validator exits 42 or 43, and a program that exits 0 to accept is a --checker";
  return {Ruling::kBroken, said};
}

Ruling AsTestlib(const Program& program, const Spool& input, const Spool& expected,
                 const Spool& got) {
  auto [status, said] =
      Ask(program, absl::StrCat(" ", input.path(), " ", got.path(), " ", expected.path()));
  constexpr int kTestlibFail = 3;
  // These are testlib's statuses for wrong answer, presentation error, dirt (extra output), points
  // and unexpected end of file. A partial score exits with the score, which may be any of those or
  // 0, so only its message identifies it.
  constexpr std::array kRejections = {1, 2, 4, 7, 8};
  const bool partial = status >= 0 && absl::StrContains("\n" + said.detail, "\npartially correct");
  if (partial || std::ranges::count(kRejections, status) > 0) return {Ruling::kRejected, said};
  if (status == kKattisAccepts || status == kKattisRejects)
    said.hint = "; that is how an output validator of Kattis answers, so give it as --validator";
  if (said.kind == Failure::kCrashed)
    said.hint = "; if it is an output validator of Kattis, give it as --validator";
  return {status == 0              ? Ruling::kAccepted
          : status == kTestlibFail ? Ruling::kBlamesExpected
                                   : Ruling::kBroken,
          said};
}

}  // namespace

Ruling AnswerChecker::Consult(const Spool& input, const Spool& expected, const Spool& got) const {
  return (kattis ? AsKattis : AsTestlib)(program, input, expected, got);
}

}  // namespace algorace
