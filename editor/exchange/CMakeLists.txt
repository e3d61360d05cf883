find_package(ZLIB REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)
pkg_check_modules(zip REQUIRED IMPORTED_TARGET libzip)
pkg_check_modules(subset REQUIRED IMPORTED_TARGET harfbuzz-subset)
find_package(Threads REQUIRED)

kasuri_module(kasuri_exchange FOLDERS editor/exchange
  USES kasuri_scene Threads::Threads
  PRIVATELY ZLIB::ZLIB PkgConfig::zstd PkgConfig::zip PkgConfig::subset)
