#include "algorace/os/trace.h"

#include <csignal>

#include "support.h"

namespace algorace {
namespace {

// What a run in `folder` is seen to use, if strace writes this log of it.
Observed ObservedFromLog(const TemporaryFolder& folder, const std::string& log) {
  const FileTrace trace(Tracing::kOpenedFiles);
  std::vector<std::string> words;
  std::vector<std::string> environment;
  trace.Launch(words, environment);
  WriteFile(*std::next(std::ranges::find(words, "-o")), log);
  return trace.Read(folder.path());
}

TEST(FileTrace, ReadsOnAfterACallWhoseLineIsBroken) {
  const TemporaryFolder folder;
  for (const char* name : {"first", "second"}) WriteFile(folder.path() / name, "");
  const Observed observed = ObservedFromLog(folder, R"(7  open("first", O_RDONLY <unfinished ...>
)                                       = 3
7  open("second", O_RDONLY) = 3
8  +++ killed by SIGABRT +++
)");
  EXPECT_EQ(observed.files.size(), 2U);
  EXPECT_THAT(observed.crashes, ElementsAre(SIGABRT));
}

TEST(FileTrace, TakesPythonsBytecodeForItsSource) {
  const TemporaryFolder folder;
  MakeFolder(folder.path() / "__pycache__");
  for (const char* name : {"make.py", "__pycache__/make.cpython-311.pyc"})
    WriteFile(folder.path() / name, "");
  const Observed observed =
      ObservedFromLog(folder, "7  open(\"__pycache__/make.cpython-311.pyc\", O_RDONLY) = 3\n");
  EXPECT_TRUE(observed.files.contains(canonical(folder.path()) / "make.py"));
}

}  // namespace
}  // namespace algorace
