# Builds TARGET for SYSTEM from SOURCE, in BUILD, with the CMake OPTIONS. The template goes to FOLDER.
cmake_minimum_required(VERSION 3.22)

# Flags that are meant for this machine's compiler would not suit the other.
foreach(name CC CXX CFLAGS CXXFLAGS CPPFLAGS LDFLAGS)
  unset(ENV{${name}})
endforeach()
# Debian's Emscripten needs Debian's modules, whichever Node.js is installed.
set(ENV{NODE_PATH} "$ENV{NODE_PATH}:/usr/share/nodejs:/usr/lib/nodejs")

# A first attempt that failed may have noted compilers that were not there yet.
if(NOT EXISTS "${BUILD}/compile_commands.json")
  file(REMOVE "${BUILD}/CMakeCache.txt")
endif()

# The editor needs more tools and sources than a template. Once a build has it, it keeps it.
if("${TARGET}" STREQUAL "windows-packages")
  list(APPEND OPTIONS -DKASURI_EDITOR=ON)
elseif(NOT EXISTS "${BUILD}/CMakeCache.txt")
  list(APPEND OPTIONS -DKASURI_EDITOR=OFF)
endif()

execute_process(COMMAND "${CMAKE_COMMAND}" -S "${SOURCE}" -B "${BUILD}" -G "${GENERATOR}"
    --log-level=WARNING --no-warn-unused-cli -Wno-deprecated
    --toolchain "${SOURCE}/cmake/toolchains/${SYSTEM}.cmake"
    "-DKASURI_TEMPLATE=${FOLDER}" ${OPTIONS}
  COMMAND_ERROR_IS_FATAL ANY)

cmake_host_system_information(RESULT cores QUERY NUMBER_OF_LOGICAL_CORES)
execute_process(COMMAND "${CMAKE_COMMAND}" --build "${BUILD}" --parallel ${cores}
    --target ${TARGET}
  COMMAND_ERROR_IS_FATAL ANY)
