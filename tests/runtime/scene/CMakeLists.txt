kasuri_tests(scene FOLDERS . USES kasuri_scene)
