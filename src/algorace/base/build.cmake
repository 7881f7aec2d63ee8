# Runs at every build, so that the commit is current. OUTPUT is only touched when it changes.
if(EXISTS "${ROOT}/.git")
  execute_process(COMMAND git describe --always --dirty --abbrev=12
    WORKING_DIRECTORY "${ROOT}" OUTPUT_VARIABLE COMMIT OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
endif()
if(NOT COMMIT)
  set(COMMIT unknown)
endif()
set(COMPILER_WRAPPER "${ROOT}/src/wrap_compiler.sh")
foreach(name PRELOAD SHELL_PRELOAD HEAP_COUNTER SAMPLER FAST_CLOCK COMPILER_WRAPPER)
  file(READ "${${name}}" bytes HEX)
  string(REGEX REPLACE ".." "\\\\x\\0" ${name} "${bytes}")
endforeach()
configure_file("${CMAKE_CURRENT_LIST_DIR}/build.cc.in" "${OUTPUT}" @ONLY)
