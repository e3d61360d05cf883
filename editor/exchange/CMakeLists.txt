if(KASURI_TEMPLATE)
  include("${PROJECT_SOURCE_DIR}/cmake/cross_libraries.cmake")
else()
  find_package(ZLIB REQUIRED)
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)
  pkg_check_modules(zip REQUIRED IMPORTED_TARGET libzip)
  pkg_check_modules(subset REQUIRED IMPORTED_TARGET harfbuzz-subset)
  add_library(kasuri_exchange_libraries INTERFACE)
  target_link_libraries(kasuri_exchange_libraries INTERFACE
    ZLIB::ZLIB PkgConfig::zstd PkgConfig::zip PkgConfig::subset)
endif()

kasuri_module(kasuri_exchange FOLDERS editor/exchange
  USES kasuri_fit kasuri_editor_system PRIVATELY kasuri_exchange_libraries)
target_compile_definitions(kasuri_exchange PRIVATE ZLIB_CONST)
