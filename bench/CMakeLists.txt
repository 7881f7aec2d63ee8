add_library(algorace_suites STATIC kernel_job.cc suites.cc text_job.cc)
target_link_libraries(algorace_suites PUBLIC algorace_core PRIVATE benchmark::benchmark)

add_executable(algorace-bench main.cc)
target_link_libraries(algorace-bench PRIVATE algorace_suites)
