// Folders of tests, as judges lay them out. docs/commands.md lists the layouts.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace algorace {

struct TestPaths {
  std::filesystem::path input;  // One of the two is empty if the other has no partner.
  std::filesystem::path answer;
};

struct Test {
  std::string input;
  std::string expected;
};

// In order of name, at any depth, but not in the subfolders `skipped`.
std::vector<TestPaths> FindTests(const std::filesystem::path& folder,
                                 const std::vector<std::string>& skipped = {});

// Throws Error with the files that have no partner.
void RequirePartners(const std::vector<TestPaths>& tests);

// Throws Error if either file is empty.
Test ReadTest(const TestPaths& paths);

// Writes STEM.in and, unless `expected` is empty, STEM.out. Returns false, having written nothing,
// if either holds another text. Safe for several processes at once.
bool WriteTest(const std::filesystem::path& stem, std::string_view input,
               std::string_view expected);

}  // namespace algorace
