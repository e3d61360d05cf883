# Benchmarks, which are no tests: tests/bench/run builds and runs them.
option(KASURI_BENCH "Build the benchmarks" OFF)
if(NOT KASURI_BENCH)
  return()
endif()

# The peers get every help from the compiler, and all of this processor's instructions.
set(peer_options -O3 -fno-trapping-math "$<IF:$<BOOL:${EMSCRIPTEN}>,-msimd128,-march=native>"
  $<$<BOOL:${MINGW}>:-Wa,-muse-unaligned-vector-move>)

kasuri_source(chipmunk)
file(GLOB parts "${chipmunk_source}/src/*.c")
list(FILTER parts EXCLUDE REGEX HastySpace)
add_library(kasuri_chipmunk STATIC ${parts})
set_target_properties(kasuri_chipmunk PROPERTIES UNITY_BUILD OFF)
target_include_directories(kasuri_chipmunk SYSTEM PUBLIC "${chipmunk_source}/include")
target_compile_options(kasuri_chipmunk PRIVATE ${peer_options} -DNDEBUG -w)

if(CMAKE_CROSSCOMPILING)
  add_executable(sim_bench cross/main.cpp sim/contacts.cpp sim/peers.cpp sim/race.cpp sim/scenes.cpp)
  target_link_options(sim_bench PRIVATE
    "$<IF:$<BOOL:${EMSCRIPTEN}>,-Os;-sALLOW_MEMORY_GROWTH=1;-sSINGLE_FILE=1,-static>")
else()
  file(GLOB sources CONFIGURE_DEPENDS sim/*.cpp)
  add_executable(sim_bench ${sources})

  kasuri_source(box2d)
  file(GLOB parts "${box2d_source}/src/collision/*.cpp" "${box2d_source}/src/common/*.cpp")
  add_library(kasuri_box2d STATIC ${parts})
  set_target_properties(kasuri_box2d PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  target_include_directories(kasuri_box2d SYSTEM PUBLIC "${box2d_source}/include")
  target_compile_options(kasuri_box2d PRIVATE ${peer_options} -DNDEBUG -w)
  target_link_libraries(sim_bench PRIVATE kasuri_box2d)
endif()
kasuri_compile_options(sim_bench)
file(GLOB peers CONFIGURE_DEPENDS sim/*peer*.cpp)
set_source_files_properties(${peers} PROPERTIES COMPILE_OPTIONS "${peer_options};-DNDEBUG")
target_link_libraries(sim_bench PRIVATE kasuri_replay kasuri_chipmunk)
set_target_properties(sim_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
