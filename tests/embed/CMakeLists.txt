# A program of someone else's that embeds Kasuri's runtime. It is not part of Kasuri's own build.
cmake_minimum_required(VERSION 3.22)
project(EmbedKasuri LANGUAGES CXX)

set(KASURI_SOURCE "" CACHE PATH "A Kasuri checkout to build along; empty for the installed one")

if(KASURI_SOURCE)
  include(FetchContent)
  FetchContent_Declare(Kasuri SOURCE_DIR "${KASURI_SOURCE}")
  FetchContent_MakeAvailable(Kasuri)
else()
  find_package(Kasuri 1.0 REQUIRED)
endif()

add_executable(embed main.cpp)
target_link_libraries(embed PRIVATE Kasuri::runtime)
