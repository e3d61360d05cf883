kasuri_module(kasuri_shared FOLDERS shared
  USES kasuri_basics
  PRIVATELY nlohmann_json::nlohmann_json)
