find_package(Threads REQUIRED)

kasuri_module(kasuri_document FOLDERS editor/document editor/tools
  USES kasuri_scene Threads::Threads)
