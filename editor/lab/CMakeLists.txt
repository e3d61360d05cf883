find_package(Threads REQUIRED)

kasuri_module(kasuri_lab FOLDERS editor/lab USES kasuri_game Threads::Threads)
