find_package(ZLIB REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)

kasuri_module(kasuri_exchange FOLDERS editor/exchange
  USES kasuri_scene
  PRIVATELY ZLIB::ZLIB PkgConfig::zstd)
