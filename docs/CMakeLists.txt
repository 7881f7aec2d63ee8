add_executable(algorace-docs redraw.cc)
target_link_libraries(algorace-docs PRIVATE algorace_core)
add_test(NAME Docs.MatchTheResultsFile COMMAND algorace-docs ${PROJECT_SOURCE_DIR} --check)
