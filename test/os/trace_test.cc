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

}  // namespace
}  // namespace algorace
