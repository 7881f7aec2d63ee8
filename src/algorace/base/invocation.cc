#include "algorace/base/invocation.h"

#include <algorithm>

#include "algorace/base/quote.h"

namespace algorace {

Invocation Invocation::With(const std::vector<Argument>& selectors) const {
  Invocation result = *this;
  std::erase_if(result.arguments, [&](const Argument& argument) {
    return std::ranges::count(selectors, argument.name, &Argument::name) > 0;
  });
  for (const Argument& argument : selectors) {
    if (argument.value) result.arguments.push_back(argument);
  }
  return result;
}

std::string Invocation::Line() const {
  std::vector<std::string> words = start;
  std::vector<std::string> flags;
  for (const auto& [name, value] : arguments) {
    if (name.starts_with('-')) flags.push_back(name);
    if (value) (name.starts_with('-') ? flags : words).push_back(*value);
  }
  if (!after_dashes.empty()) flags.emplace_back("--");
  words.insert(words.end(), flags.begin(), flags.end());
  words.insert(words.end(), after_dashes.begin(), after_dashes.end());
  std::string line;
  for (const std::string& word : words) line += (line.empty() ? "" : " ") + ShellWord(word);
  return line;
}

}  // namespace algorace
