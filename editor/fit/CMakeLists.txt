kasuri_module(kasuri_fit FOLDERS editor/fit USES kasuri_scene)
