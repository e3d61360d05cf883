kasuri_module(kasuri_format FOLDERS shared/text shared/geometry shared/level shared/format
  USES kasuri_basics
  PRIVATELY "$<BUILD_INTERFACE:nlohmann_json::nlohmann_json>")
kasuri_module(kasuri_check FOLDERS shared/pattern shared/check USES kasuri_format)

# The JSON lexer is most of the time that a large level takes to load, and gains from more inlining.
set_source_files_properties(format/json_read.cpp PROPERTIES
  COMPILE_OPTIONS "$<$<CONFIG:Release>:-O3>")
