kasuri_tests(system FOLDERS . USES kasuri_editor_system)
