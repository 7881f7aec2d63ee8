cmake_minimum_required(VERSION 3.25)
project(myrace CXX)

if(NOT TARGET algorace::algorace)
  find_package(algorace REQUIRED)
endif()

# `myrace compare` looks for myrace-bench beside itself.
foreach(name myrace myrace-bench)
  add_executable(${name} myrace.cc)
  target_link_libraries(${name} PRIVATE algorace::algorace)
endforeach()
target_compile_definitions(myrace-bench PRIVATE SUITES)

add_executable(mysolver mysolver.cc)
target_link_libraries(mysolver PRIVATE algorace::algorace)
