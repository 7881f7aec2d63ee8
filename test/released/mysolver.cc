#include <algorace/algorace.h>
#include <algorace/problems/digits/digits.h>
#include <algorace/problems/painting/painting.h>
#include <algorace/problems/prizes/prizes.h>

#include <iostream>

int main() {
  using namespace algorace;  // NOLINT(google-build-using-namespace)
  const painting::Street street = {7, 2, 9, 3, 7, 6, 7, 4, 8, 1, 5};
  for (auto* solve :
       {painting::Simulation, painting::SinglePass, painting::Automaton, painting::BitParallel}) {
    std::cout << solve(street)[0] << ' ';
  }
  std::cout << +painting::StopMark(0) << ' ' << +painting::StartMark(1) << '\n';

  const prizes::Offer offer = {.points = {3, 10, 4}, .prices = {2, 4, 10, 15, 20}};
  std::cout << prizes::Loop(offer).balance << ' ' << prizes::Division(offer).counts[0] << ' '
            << prizes::Reciprocal(offer).counts[1] << ' ' << prizes::Carry(offer).counts[2] << '\n';
  std::cout << digits::Enumeration(12)[1] << ' ' << digits::PerPosition(12)[1] << ' '
            << digits::ClosedForm(12)[1] << ' ' << digits::Table(12)[1] << '\n';

  try {
    std::cout << BuiltInCatalog().Solve("digits", "12");
    BuiltInCatalog().Solve("digits", "twelve");
  } catch (const Error&) {
    std::cout << "refused\n";
  }
}
