# The libraries that shared/ and the simulation need. Other modules find their own.

find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_path(KASURI_EXPECTED_INCLUDE tl/expected.hpp REQUIRED)

add_library(kasuri_basics INTERFACE)
target_link_libraries(kasuri_basics INTERFACE fmt::fmt)
target_include_directories(kasuri_basics SYSTEM INTERFACE "${KASURI_EXPECTED_INCLUDE}")
