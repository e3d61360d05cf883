kasuri_module(kasuri_sim FOLDERS runtime/stage runtime/sim runtime/replay USES kasuri_shared)
