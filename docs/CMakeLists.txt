add_executable(algorace-docs redraw.cc)
target_link_libraries(algorace-docs PRIVATE algorace::algorace)
add_test(NAME Docs.MatchTheResultsFile COMMAND algorace-docs ${PROJECT_SOURCE_DIR} --check)

add_subdirectory(examples)
foreach(name search sort sum)
  add_test(NAME Examples.${name} COMMAND race-${name} --full --size 16 --size 1000)
endforeach()
