add_executable(algorace-bench main.cc)
target_link_libraries(algorace-bench PRIVATE algorace::algorace)

add_executable(contestant solve_experiment/contestant.cc)
target_link_libraries(contestant PRIVATE algorace::algorace)
