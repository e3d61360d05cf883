#pragma once

#include <imgui.h>

#include "runtime/game/input_event.hpp"

// All that differs between the versions of ImGui that Kasuri builds with.

namespace kasuri::ui {

void prepare_keys();

/// `code` is GLFW's.
void feed_key(KeyCode code, bool down);
void feed_modifiers(bool ctrl, bool shift, bool alt);
void feed_pointer(ImVec2 at);
void feed_button(int button, bool down);
void feed_wheel(ImVec2 steps);
void feed_character(char32_t character);

/// Gives the keyboard to the widget that follows.
void focus_next_item();

/// A child window with padding. Ends with ImGui::EndChild(), whatever it returns.
bool begin_child(const char* id, ImVec2 size, ImVec2 padding = {0, 0}, ImGuiWindowFlags flags = 0);

/// These let a later widget that lies on a button be clicked: its flags, and a call after it.
ImGuiButtonFlags overlapped_button_flags();
void after_overlapped_item();

}  // namespace kasuri::ui
