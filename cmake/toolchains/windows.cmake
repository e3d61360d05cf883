# Builds for 64-bit Windows with mingw-w64.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR x86_64)

# Debian has two builds of the compiler, and only the one with POSIX threads has <mutex>.
set(tools x86_64-w64-mingw32)
find_program(CMAKE_C_COMPILER NAMES ${tools}-gcc-posix ${tools}-gcc REQUIRED)
find_program(CMAKE_CXX_COMPILER NAMES ${tools}-g++-posix ${tools}-g++ REQUIRED)
find_program(CMAKE_RC_COMPILER NAMES ${tools}-windres REQUIRED)

set(CMAKE_FIND_ROOT_PATH /usr/${tools})
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
