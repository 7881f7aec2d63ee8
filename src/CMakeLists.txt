file(GLOB_RECURSE sources CONFIGURE_DEPENDS algorace/*.cc)
add_library(algorace_core STATIC ${sources})
target_compile_features(algorace_core PUBLIC cxx_std_20)
target_sources(algorace_core PUBLIC FILE_SET HEADERS FILES
  algorace/algorace.h
  algorace/problems/digits/digits.h
  algorace/problems/painting/painting.h
  algorace/problems/prizes/prizes.h)
target_link_libraries(algorace_core
  PUBLIC absl::int128 absl::str_format absl::strings
  PRIVATE absl::cleanup hwy::hwy
    $<BUILD_INTERFACE:CLI11::CLI11> $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

file(GLOB contestants algorace/problems/*/contestant.cc)
set_source_files_properties(${contestants} PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O2>)

string(TOUPPER "${CMAKE_BUILD_TYPE}" type)
set(flags "${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${type}} ${ALGORACE_ALIGNMENT}")
string(REGEX REPLACE "(^| )-W[^ ]+" "" flags "${flags}")
string(STRIP "${flags}" flags)
add_custom_target(algorace_stamp
  BYPRODUCTS build.cc
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DVERSION=${PROJECT_VERSION}
    "-DCOMPILER=${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}" "-DFLAGS=${flags}"
    -DOUTPUT=${CMAKE_CURRENT_BINARY_DIR}/build.cc
    -P ${CMAKE_CURRENT_SOURCE_DIR}/algorace/base/build.cmake
  COMMENT "Noting the commit"
  VERBATIM)
target_sources(algorace_core PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/build.cc)

add_executable(algorace main.cc)
target_link_libraries(algorace PRIVATE algorace_core)
