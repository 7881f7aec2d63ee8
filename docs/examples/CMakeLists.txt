cmake_minimum_required(VERSION 3.25)
project(races CXX)

if(NOT TARGET algorace::algorace)
  find_package(algorace REQUIRED)
endif()

foreach(name paths quick search sort sum)
  add_executable(race-${name} ${name}.cc)
  target_link_libraries(race-${name} PRIVATE algorace::algorace)
endforeach()
