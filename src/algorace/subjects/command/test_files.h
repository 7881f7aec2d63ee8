// Finds, reads and writes tests in folders, as online judges lay them out. A test is an input file
// and an answer file. docs/commands.md lists the layouts.
//
//   const std::vector<TestPaths> tests = FindTests("tests");
//   RequirePartners(tests);
//   for (const TestPaths& paths : tests) Check(ReadTest(paths));
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace algorace {

// For a file that has no partner, the other path is empty.
struct TestPaths {
  std::filesystem::path input;
  std::filesystem::path answer;
};

struct Test {
  std::string input;
  std::string expected;
};

// Finds the tests at any depth, in order of name. It leaves out hidden files and folders, and the
// direct subfolders that `skipped` names.
std::vector<TestPaths> FindTests(const std::filesystem::path& folder,
                                 const std::vector<std::string>& skipped = {});

// Throws Error, naming the files, if any input lacks its answer or any answer its input.
void RequirePartners(const std::vector<TestPaths>& tests);

// Throws Error if either file is empty.
Test ReadTest(const TestPaths& paths);

// Writes STEM.in and, unless `expected` is empty, STEM.out. Returns false, having written nothing,
// if either holds another text. Safe for several processes at once.
bool WriteTest(const std::filesystem::path& stem, std::string_view input,
               std::string_view expected);

}  // namespace algorace
