// The contestants' programs as whole processes. Usage: contestant PROBLEM <INPUT
#include <iostream>
#include <string_view>

#include "algorace/problems/digits/definition.h"
#include "algorace/problems/painting/definition.h"
#include "algorace/problems/prizes/definition.h"

int main(int /*argc*/, char** argv) {
  std::ios::sync_with_stdio(false);
  std::cin.tie(nullptr);
  const std::string_view problem = argv[1];
  if (problem == "painting") algorace::painting::Contestant(std::cin, std::cout);
  if (problem == "prizes") algorace::prizes::Contestant(std::cin, std::cout);
  if (problem == "digits") algorace::digits::Contestant(std::cin, std::cout);
}
