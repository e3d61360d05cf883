kasuri_module(kasuri_shared FOLDERS shared
  USES kasuri_basics
  PRIVATELY "$<BUILD_INTERFACE:nlohmann_json::nlohmann_json>")
