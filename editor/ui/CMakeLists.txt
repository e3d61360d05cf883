kasuri_source(imgui)
set(sources imgui.cpp imgui_draw.cpp imgui_tables.cpp imgui_widgets.cpp
  backends/imgui_impl_opengl3.cpp)
list(TRANSFORM sources PREPEND "${imgui_source}/")
add_library(kasuri_imgui STATIC ${sources})
set_target_properties(kasuri_imgui PROPERTIES UNITY_BUILD OFF)
target_include_directories(kasuri_imgui SYSTEM PUBLIC "${imgui_source}")
# Without this, a text field turns every character above U+FFFF into U+FFFD.
target_compile_definitions(kasuri_imgui PUBLIC IMGUI_USE_WCHAR32)
target_link_libraries(kasuri_imgui PRIVATE ${CMAKE_DL_LIBS})

kasuri_module(kasuri_ui FOLDERS editor/ui
  USES kasuri_tools kasuri_lab kasuri_exchange kasuri_player kasuri_imgui)
target_compile_definitions(kasuri_ui PRIVATE KASURI_VERSION="${PROJECT_VERSION}")

add_executable(kasuri-editor main.cpp)
kasuri_compile_options(kasuri-editor)
target_compile_definitions(kasuri-editor PRIVATE KASURI_VERSION="${PROJECT_VERSION}")
target_link_libraries(kasuri-editor PRIVATE kasuri_ui)
