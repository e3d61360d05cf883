# The libraries that shared/ and the simulation need. Other modules find their own.

if(KASURI_TEMPLATE)
  include("${CMAKE_CURRENT_LIST_DIR}/cross.cmake")
else()
  find_package(fmt REQUIRED)
  find_package(nlohmann_json REQUIRED)
  find_path(KASURI_EXPECTED_INCLUDE tl/expected.hpp REQUIRED)
endif()

add_library(kasuri_basics INTERFACE)
# Newer Clang names one of fmt 9's templates differently from the library that Debian 12 built.
if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang" AND fmt_VERSION MATCHES "^[0-9]\\.")
  target_link_libraries(kasuri_basics INTERFACE fmt::fmt-header-only)
else()
  target_link_libraries(kasuri_basics INTERFACE fmt::fmt)
endif()
target_include_directories(kasuri_basics SYSTEM INTERFACE
  "$<BUILD_INTERFACE:${KASURI_EXPECTED_INCLUDE}>")
