kasuri_module(kasuri_lab FOLDERS editor/lab USES kasuri_game kasuri_fit kasuri_editor_system)
