cmake_minimum_required(VERSION 3.25)
project(algorace VERSION 1.0.0 LANGUAGES CXX
  DESCRIPTION "Races competing algorithms and gates Google Benchmark suites in CI")

option(ALGORACE_BUILD_TESTS "Build algorace's tests" ${PROJECT_IS_TOP_LEVEL})
option(ALGORACE_INSTALL "Install and package algorace" ${PROJECT_IS_TOP_LEVEL})

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

# With every function on a cache line of its own, a change to one does not move the loops of others.
set(ALGORACE_ALIGNMENT -falign-functions=64)
add_compile_options(${ALGORACE_ALIGNMENT} -ffunction-sections) # The gate relinks by section.
# Valgrind 3.19 cannot read clang's default debug format.
add_compile_options($<$<AND:$<CXX_COMPILER_ID:Clang>,$<CONFIG:Debug,RelWithDebInfo>>:-gdwarf-4>)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION MATCHES "^12")
  add_compile_options(-Wno-restrict) # It warns, wrongly, about "text" + std::string.
endif()
# Every library that is loaded adds to the start-up time of `solve`.
add_link_options(LINKER:--as-needed)

include(GNUInstallDirs)
find_package(absl REQUIRED)
find_package(benchmark REQUIRED)
find_package(CLI11 REQUIRED)
find_package(hwy REQUIRED)
find_package(Iconv REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(tomlplusplus REQUIRED)
find_path(ALGORACE_ELFUTILS_HEADERS elfutils/libdw.h REQUIRED)

add_subdirectory(src)
add_subdirectory(bench)

if(ALGORACE_BUILD_TESTS)
  enable_testing()
  add_subdirectory(docs)
  add_subdirectory(test)
endif()
if(ALGORACE_INSTALL)
  include(src/install.cmake)
endif()
