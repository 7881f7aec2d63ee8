// A build has to work under the compiler wrappers and ccache as it does without them.
#include "algorace/git/tools.h"
#include "shell.h"

namespace algorace {
namespace {

class Wrappers : public Shell {
 protected:
  // Runs a build script in the folder `side`, and returns what it prints.
  std::string Build(const std::string& side, const std::string& script) const {
    const std::filesystem::path top = canonical(folder.path()) / side;
    const TemporaryFolder tools;
    Command command = CompilerWrappers(tools.path()).Around(script, top, tools.path() / "links");
    command.folder = top;
    command.environment.push_back("CCACHE_DIR=" + (folder.path() / "ccache").string());
    const Outcome outcome = algorace::Run(command);
    EXPECT_FALSE(outcome.failure) << outcome.errors;
    return outcome.output;
  }

  // Both sides get a program that prints this expression, which may use the `definitions`.
  void Program(const std::string& expression, const std::string& definitions = "") const {
    Write("main.c", "#include <assert.h>\n#include <stdio.h>\n#include <word.h>\n" + definitions +
                        "\nint main(void) { puts(" + expression + "); }\n");
    Expect(0, R"(for side in one two; do mkdir -p $side/early $side/late $side/build &&
                 cp main.c $side && echo '#define WORD "late"' >$side/late/word.h; done)");
  }

  int Hits() const {
    return std::stoi(Expect(
        0,
        "CCACHE_DIR=ccache ccache --print-stats | awk '/_cache_hit/ { n += $2 } END { print n }'"));
  }

  // With absolute paths, as CMake writes them.
  static std::string Script(const std::string& compiler = "cc") {
    return "top=$PWD; cd build; " + compiler +
           " -g -I$top/early -I$top/late -MD -MF main.d -o main.o -c $top/main.c; cc main.o -o "
           "main; ./main";
  }
};

TEST_F(Wrappers, ShareAnObjectThatNamesNeitherSide) {
  Program("WORD");
  EXPECT_EQ(Build("one", Script()), "late\n");
  EXPECT_EQ(Build("two", Script()), "late\n");
  EXPECT_EQ(Hits(), 1);
  Expect(1, "grep -q /one two/build/main");
}

TEST_F(Wrappers, ShareObjectsUnderACcacheOfTheBuildsOwn) {
  Program("WORD");
  for (const char* side : {"one", "two"}) EXPECT_EQ(Build(side, Script("ccache cc")), "late\n");
  EXPECT_EQ(Hits(), 1);
}

TEST_F(Wrappers, KeepEachSidesOwnPathInItsCode) {
  for (const char* expression : {"__FILE__", "__BASE_FILE__", "__builtin_FILE()"}) {
    Program(expression);
    for (const char* side : {"one", "two"})
      EXPECT_EQ(Build(side, Script()), (canonical(folder.path()) / side / "main.c\n").string());
  }
}

TEST_F(Wrappers, GiveBothSidesTheSameProgramIfOnlyItsAssertionsHoldThePath) {
  // The function is as newer versions of glibc write an assertion in C++.
  Program(R"((assert(puts("(\", ;") >= 0), WORD))",
          R"(void Fail(void) { __assert_fail("0", __builtin_FILE(), 1, __func__); })");
  for (const char* side : {"one", "two"}) EXPECT_EQ(Build(side, Script()), "(\", ;\nlate\n");
  EXPECT_EQ(Hits(), 1);
  Expect(0, "cmp one/build/main two/build/main");
}

TEST_F(Wrappers, ShareAFileOfTests) {
  Write("test.cc", R"(#include <gmock/gmock.h>
    struct Mock { MOCK_METHOD(void, Call, ()); };
    using Each = testing::TestWithParam<int>;
    INSTANTIATE_TEST_SUITE_P(Of, Each, testing::Values(1));
    TEST_P(Each, IsPositive) { ASSERT_GT(GetParam(), 0) << "it is not"; }
    TEST(Mock, IsCalled) {
      SCOPED_TRACE("here");
      Mock mock;
      ON_CALL(mock, Call());
      EXPECT_CALL(mock, Call());
    })");
  Expect(0, "for side in one two; do mkdir $side && cp test.cc $side; done");
  for (const char* side : {"one", "two"}) Build(side, "c++ -c $PWD/test.cc");
  EXPECT_EQ(Hits(), 1);
}

TEST_F(Wrappers, KeepAPathThatOnlyLooksLikePartOfAMessage) {
  const std::string definitions = R"(
    const char* path;
    int Load(const char* file, int line) { path = file; return line; })";
  for (const char* expression :
       {"(Load(__FILE__, __LINE__), path)", "(assert(Load(__FILE__, __LINE__)), path)",
        "(assert(1), __FILE__)", "(stdin ? __FILE__ : (assert(0), WORD))"}) {
    Program(expression, definitions);
    EXPECT_EQ(Build("one", Script()), (canonical(folder.path()) / "one/main.c\n").string());
  }
}

TEST_F(Wrappers, KeepThePathOfATestThatAsksForIt) {
  Write("test.cc", R"(#include <gtest/gtest.h>
    TEST(Test, Asks) { puts(testing::UnitTest::GetInstance()->current_test_info()->file()); })");
  Expect(0, "mkdir one && cp test.cc one");
  Build("one", "c++ -c $PWD/test.cc && grep -qF $PWD/test.cc test.o");
}

TEST_F(Wrappers, KeepThePathWithoutLineMarkers) {
  Program("__FILE__");
  EXPECT_EQ(Build("one", Script("cc -P")), (canonical(folder.path()) / "one/main.c\n").string());
}

TEST_F(Wrappers, KeepThePathOfAHeaderWhateverCharactersItHas) {
  Program("word");
  for (const std::string side : {"one", "two"}) {
    Expect(0, "mkdir '" + side + "/caf\xE9 \\ \"q'");
    Write(side + "/caf\xE9 \\ \"q/word.h", "const char* word = __FILE__;\n");
    EXPECT_THAT(Build(side, Script("cc -I \"$top\"/caf*")),
                StartsWith((canonical(folder.path()) / side / "caf").string()));
  }
}

TEST_F(Wrappers, NoticeANewHeaderThatHidesAnOldOne) {
  Program("WORD");
  Expect(
      0,
      R"(echo '#define WORD "early"' >two/early/word.h; touch -d yesterday */main.c */*/word.h)");
  EXPECT_EQ(Build("one", Script()), "late\n");
  EXPECT_EQ(Build("two", Script()), "early\n");
}

// This compiler is a script that prints its arguments, and `cc` on PATH is a link to it.
class OwnToolchain : public Wrappers {
 protected:
  void SetUp() override {
    Expect(
        0,
        R"(mkdir one bin llvm && printf '#!/bin/sh\necho "$@"\n' >llvm/clang && chmod +x llvm/clang &&
                 ln -s ../llvm/clang bin/cc && echo real >llvm/clang-scan-deps && echo linked >bin/ar)");
    setenv("PATH", ((folder.path() / "bin:").string() + path).c_str(), 1);
    setenv("CC", (folder.path() / "bin/cc").c_str(), 1);
  }

  void TearDown() override {
    setenv("PATH", path.c_str(), 1);
    compiler.empty() ? unsetenv("CC") : setenv("CC", compiler.c_str(), 1);
  }

  const std::string path = Variable("PATH");
  const std::string compiler = Variable("CC");
};

TEST_F(OwnToolchain, GetsOurFlagsBeforeADoubleDashAndIsNeverCached) {
  EXPECT_THAT(Build("one", "cc -c -- a.c"),
              AllOf(StartsWith("-falign-functions=64 "), ::testing::EndsWith(" -c -- a.c\n")));
  Expect(1, "test -e ccache");
}

TEST_F(OwnToolchain, KeepsItsToolsBesideIt) {
  EXPECT_EQ(Build("one", R"sh(cat "${CC%/*}/ar"
                              for compiler in "$CC" "$(command -v cc)"; do
                                cat "$(dirname "$(realpath "$compiler")")/clang-scan-deps"
                              done)sh"),
            "linked\nreal\nreal\n");
}

}  // namespace
}  // namespace algorace
