find_package(Threads REQUIRED)

kasuri_module(kasuri_editor_system FOLDERS editor/system USES kasuri_format Threads::Threads)
