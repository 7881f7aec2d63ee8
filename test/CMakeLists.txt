find_package(GTest REQUIRED)
include(GoogleTest)

# Executables that the tests run.
add_subdirectory(released)
foreach(name faulty_race misleading_race rigged touchy_race)
  add_executable(${name} fixtures/${name}.cc $<TARGET_OBJECTS:algorace_quick_start>)
  target_compile_options(${name} PRIVATE -O0)
  target_link_libraries(${name} PRIVATE algorace::algorace)
endforeach()
target_compile_options(touchy_race PRIVATE -O1) # Valgrind runs it at large sizes.
add_executable(growing_suite fixtures/growing_suite.cc)
add_executable(scripted_suite fixtures/scripted_suite.cc)
add_executable(loose_suite fixtures/scripted_suite.cc)
foreach(name growing_suite scripted_suite loose_suite)
  target_link_libraries(${name} PRIVATE benchmark::benchmark)
  # A sanitizer would add a thread, and catch the crashes that the gate has to see.
  target_compile_options(${name} PRIVATE -fno-sanitize=all)
  target_link_options(${name} PRIVATE -fno-sanitize=all)
endforeach()
target_compile_options(loose_suite PRIVATE -falign-functions=16)
add_executable(submission fixtures/submission.cc)
add_executable(greedy fixtures/greedy.cc)
target_compile_options(greedy PRIVATE -O0 -fno-sanitize=all)
target_link_options(greedy PRIVATE -fno-sanitize=all)
add_executable(spawner fixtures/spawner.cc)

# unit_tests start no process of ours, so they also run under an emulator.
file(GLOB_RECURSE unit_tests CONFIGURE_DEPENDS *_test.cc)
file(GLOB command_tests CONFIGURE_DEPENDS cli/*_test.cc)
file(GLOB simulations CONFIGURE_DEPENDS simulation/*_test.cc)
list(REMOVE_ITEM unit_tests ${command_tests} ${simulations})
foreach(name unit_tests command_tests simulations)
  add_executable(${name} ${${name}})
  set_target_properties(${name} PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
  target_include_directories(${name} PRIVATE .)
  target_compile_definitions(${name} PRIVATE
    TEST_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}" BIN_FOLDER="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
  # The code under test is optimised; optimising the tests too would only slow the build.
  target_compile_options(${name} PRIVATE -O0)
  target_link_libraries(${name} PRIVATE algorace::algorace GTest::gmock GTest::gtest_main)
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES PROPERTIES LABELS ${name})
endforeach()
target_compile_options(simulations PRIVATE -O1)
add_dependencies(command_tests algorace algorace-bench
  faulty_race greedy growing_suite loose_suite misleading_race myrace myrace-bench mysolver rigged scripted_suite spawner
  submission touchy_race)

# The scheduler's tests with only the sources that they reach, so that ThreadSanitizer needs no
# second build of the whole library.
set(scheduler base/quote measure/intervals measure/rounds measure/samples os/files os/interrupt
  os/process os/resources os/terminal)
list(TRANSFORM scheduler REPLACE .+ "${PROJECT_SOURCE_DIR}/src/algorace/\\0.cc")
add_executable(scheduler_tests EXCLUDE_FROM_ALL measure/rounds_test.cc ${scheduler})
set_target_properties(scheduler_tests PROPERTIES UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF)
target_include_directories(scheduler_tests PRIVATE . ../src)
target_compile_features(scheduler_tests PRIVATE cxx_std_20)
target_compile_options(scheduler_tests PRIVATE -fsanitize=thread -g1 -Og -ffunction-sections)
target_link_options(scheduler_tests PRIVATE -fsanitize=thread LINKER:--gc-sections)
target_link_libraries(scheduler_tests PRIVATE absl::cleanup absl::str_format absl::strings
  GTest::gmock GTest::gtest_main)

add_library(reader_fuzzer_code OBJECT judge/reader_fuzzer.cc)
target_link_libraries(reader_fuzzer_code PUBLIC algorace::algorace)
if(ALGORACE_FUZZ)
  add_executable(reader_fuzzer)
  target_link_libraries(reader_fuzzer PRIVATE reader_fuzzer_code)
  target_link_options(reader_fuzzer PRIVATE -fsanitize=fuzzer)
endif()
