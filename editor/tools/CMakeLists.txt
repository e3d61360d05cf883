kasuri_module(kasuri_tools FOLDERS editor/tools USES kasuri_document)
