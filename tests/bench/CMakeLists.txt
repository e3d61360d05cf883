# Benchmarks, which are no tests: tests/bench/run builds and runs them.
option(KASURI_BENCH "Build the benchmarks, which need Chipmunk and Box2D" OFF)
if(NOT KASURI_BENCH)
  return()
endif()

find_library(KASURI_CHIPMUNK chipmunk REQUIRED)
find_library(KASURI_BOX2D box2d REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS sim/*.cpp)
add_executable(sim_bench ${sources})
kasuri_compile_options(sim_bench)
# The peers get every help from the compiler.
set_source_files_properties(sim/peers.cpp PROPERTIES COMPILE_OPTIONS "-O3;-fno-trapping-math")
target_link_libraries(sim_bench PRIVATE kasuri_replay "${KASURI_CHIPMUNK}" "${KASURI_BOX2D}")
set_target_properties(sim_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
