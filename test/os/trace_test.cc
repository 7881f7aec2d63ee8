#include "algorace/os/trace.h"

#include <csignal>

#include "support.h"

namespace algorace {
namespace {

TEST(FileTrace, ReadsOnAfterACallWhoseLineIsBroken) {
  const TemporaryFolder folder;
  for (const char* name : {"first", "second"}) WriteFile(folder.path() / name, "");
  const FileTrace trace;
  std::vector<std::string> words;
  std::vector<std::string> environment;
  trace.Launch(words, environment);
  WriteFile(*std::next(std::ranges::find(words, "-o")),
            R"(7  open("first", O_RDONLY <unfinished ...>
)                                       = 3
7  open("second", O_RDONLY) = 3
8  +++ killed by SIGABRT +++
)");
  const Observed observed = trace.Read(folder.path());
  EXPECT_EQ(observed.files.size(), 2U);
  EXPECT_THAT(observed.crashes, ElementsAre(SIGABRT));
}

TEST(FileTrace, TakesPythonsBytecodeForItsSource) {
  const TemporaryFolder folder;
  MakeFolder(folder.path() / "__pycache__");
  for (const char* name : {"make.py", "__pycache__/make.cpython-311.pyc"})
    WriteFile(folder.path() / name, "");
  const FileTrace trace;
  std::vector<std::string> words;
  std::vector<std::string> environment;
  trace.Launch(words, environment);
  WriteFile(*std::next(std::ranges::find(words, "-o")),
            "7  open(\"__pycache__/make.cpython-311.pyc\", O_RDONLY) = 3\n");
  EXPECT_TRUE(trace.Read(folder.path()).files.contains(canonical(folder.path()) / "make.py"));
}

}  // namespace
}  // namespace algorace
