add_executable(algorace-bench main.cc)
target_link_libraries(algorace-bench PRIVATE algorace::algorace)
