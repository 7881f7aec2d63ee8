# What only starts processes and words reports is optimised lightly, which builds far sooner.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS algorace/*.cc)
set(light ${sources})
list(FILTER light INCLUDE REGEX "/algorace/(check|cli|decide|gate|git|growth|measure|os|rank|report|subjects/[a-z]+|why)/[^/]+$")
list(FILTER light EXCLUDE REGEX "/measure/(intervals|noise|paired).cc$")
set(hot ${sources})
list(REMOVE_ITEM hot ${light})
set(libraries absl::cleanup absl::int128 absl::str_format absl::strings benchmark::benchmark hwy::hwy
  Iconv::Iconv ${CMAKE_DL_LIBS})
foreach(part hot light)
  add_library(algorace_${part} OBJECT ${${part}})
  set_target_properties(algorace_${part} PROPERTIES POSITION_INDEPENDENT_CODE ON UNITY_BUILD_MODE GROUP)
  target_compile_options(algorace_${part} PRIVATE -fno-semantic-interposition)
  target_include_directories(algorace_${part} PRIVATE .)
  target_link_libraries(algorace_${part} PRIVATE ${libraries} CLI11::CLI11 nlohmann_json::nlohmann_json)
  list(APPEND objects $<TARGET_OBJECTS:algorace_${part}>)
endforeach()
target_sources(algorace_hot PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/build.cc)
target_compile_options(algorace_light PRIVATE $<$<CONFIG:Release>:-O1> $<$<CONFIG:Debug>:-O0>)
# toml++ is used as headers alone, so that there is no more to load at the start.
target_include_directories(algorace_light SYSTEM PRIVATE
  $<TARGET_PROPERTY:tomlplusplus::tomlplusplus,INTERFACE_INCLUDE_DIRECTORIES> ${ALGORACE_ELFUTILS_HEADERS})

# The library holds these as bytes, so that they need not be installed anywhere.
foreach(name preload shell_preload heap_counter sampler fast_clock)
  add_library(algorace_${name} MODULE ${name}.cc)
  target_include_directories(algorace_${name} PRIVATE .)
  target_compile_features(algorace_${name} PRIVATE cxx_std_20)
  target_compile_options(algorace_${name} PRIVATE -fno-sanitize=all)
  target_link_options(algorace_${name} PRIVATE -fno-sanitize=all -s)
endforeach()

# In a unity build, which the presets use, a folder's files compile as one. That takes far less
# time. The code whose speed is on show is left out, and so are the files that Highway includes.
foreach(source ${sources})
  file(STRINGS ${source} simd REGEX HWY_TARGET_INCLUDE)
  if(NOT simd AND source MATCHES "/algorace/(subjects/)?([a-z]+)/([a-z]+/(race|cases|workloads)|[a-z_]+).cc$")
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${CMAKE_MATCH_2})
  elseif(source MATCHES "/algorace/problems/")
    # Line tables let `compare --why` show the source of the variants.
    set_source_files_properties(${source} PROPERTIES COMPILE_OPTIONS "$<$<CONFIG:Release>:-gdwarf-4;-g1>")
  endif()
endforeach()

file(GLOB contestants algorace/problems/*/contestant.cc)
set_source_files_properties(${contestants} PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O2>)

# algorace::algorace
add_library(algorace_library STATIC ${objects})
add_library(algorace::algorace ALIAS algorace_library)
target_compile_features(algorace_library PUBLIC cxx_std_20)
target_compile_options(algorace_library INTERFACE ${ALGORACE_ALIGNMENT} -frecord-gcc-switches)
target_link_libraries(algorace_library PUBLIC ${libraries})
file(GLOB headers CONFIGURE_DEPENDS algorace/*.h algorace/detail/*.h)
target_sources(algorace_library PUBLIC FILE_SET HEADERS FILES ${headers}
  algorace/problems/digits/digits.h
  algorace/problems/painting/painting.h
  algorace/problems/prizes/prizes.h)

add_library(algorace_quick_start OBJECT quick_start.cc)
set_target_properties(algorace_quick_start PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_link_libraries(algorace_quick_start PRIVATE hwy::hwy)

# `algorace race` links this one, which is quick, and which knows its own dependencies.
add_library(algorace_shared SHARED ${objects} $<TARGET_OBJECTS:algorace_quick_start>)
target_link_libraries(algorace_shared PRIVATE ${libraries})
target_link_options(algorace_shared PRIVATE LINKER:-Bsymbolic-functions)

add_executable(algorace main.cc $<TARGET_OBJECTS:algorace_quick_start>)
target_link_libraries(algorace PRIVATE algorace_library)
add_dependencies(algorace algorace_shared)

# `algorace race` finds both relative to itself, in the build folder as in an installed copy.
file(RELATIVE_PATH to_headers ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
file(RELATIVE_PATH to_libraries ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR}/algorace)
set_target_properties(algorace_shared PROPERTIES OUTPUT_NAME algorace
  LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/${to_libraries})
cmake_path(SET header_folder NORMALIZE ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/${to_headers})
file(MAKE_DIRECTORY ${header_folder})
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/algorace ${header_folder}/algorace SYMBOLIC)

string(TOUPPER "${CMAKE_BUILD_TYPE}" type)
set(flags "${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${type}} ${ALGORACE_ALIGNMENT}")
string(REGEX REPLACE "(^| )-W[^ ]+" "" flags "${flags}")
string(STRIP "${flags}" flags)
add_custom_target(algorace_stamp
  BYPRODUCTS build.cc
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DVERSION=${PROJECT_VERSION}
    "-DFLAGS=${flags}" -DHEADERS=${to_headers} -DLIBRARIES=${to_libraries}
    -DPRELOAD=$<TARGET_FILE:algorace_preload> -DHEAP_COUNTER=$<TARGET_FILE:algorace_heap_counter>
    -DSHELL_PRELOAD=$<TARGET_FILE:algorace_shell_preload> -DSAMPLER=$<TARGET_FILE:algorace_sampler>
    -DFAST_CLOCK=$<TARGET_FILE:algorace_fast_clock>
    -DOUTPUT=${CMAKE_CURRENT_BINARY_DIR}/build.cc
    -P ${CMAKE_CURRENT_SOURCE_DIR}/algorace/base/build.cmake
  COMMENT "Noting the commit"
  VERBATIM)
