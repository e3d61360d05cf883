#include "editor/ui/kit/imgui_version.hpp"

#include <imgui_internal.h>

#include <array>

#include "editor/ui/kit/widgets.hpp"

namespace kasuri::ui {
namespace {

struct KeyPair {
  int imgui = 0;
  KeyCode glfw = 0;
};

/// The keys that ImGui's own widgets use.
constexpr std::array<KeyPair, 21> editing_keys{{
    {ImGuiKey_Tab, 258},      {ImGuiKey_LeftArrow, 263}, {ImGuiKey_RightArrow, 262},
    {ImGuiKey_UpArrow, 265},  {ImGuiKey_DownArrow, 264}, {ImGuiKey_PageUp, 266},
    {ImGuiKey_PageDown, 267}, {ImGuiKey_Home, 268},      {ImGuiKey_End, 269},
    {ImGuiKey_Insert, 260},   {ImGuiKey_Delete, 261},    {ImGuiKey_Backspace, 259},
    {ImGuiKey_Space, 32},     {ImGuiKey_Enter, 257},     {ImGuiKey_Escape, 256},
    {ImGuiKey_A, 'A'},        {ImGuiKey_C, 'C'},         {ImGuiKey_V, 'V'},
    {ImGuiKey_X, 'X'},        {ImGuiKey_Y, 'Y'},         {ImGuiKey_Z, 'Z'},
}};

int imgui_key(Key key) {
  constexpr std::array<int, 10> keys{ImGuiKey_Enter,     ImGuiKey_Escape,    ImGuiKey_UpArrow,
                                     ImGuiKey_DownArrow, ImGuiKey_LeftArrow, ImGuiKey_RightArrow,
                                     ImGuiKey_Tab,       ImGuiKey_Delete,    ImGuiKey_Y,
                                     ImGuiKey_Z};
  return keys[static_cast<std::size_t>(key)];
}

bool key_repeats(Key key) {
  return key != Key::enter && key != Key::escape;
}

}  // namespace

#if IMGUI_VERSION_NUM < 18700

void prepare_keys() {
  for (const KeyPair& key : editing_keys) {
    ImGui::GetIO().KeyMap[key.imgui] = key.glfw;
  }
}

void feed_key(KeyCode code, bool down) {
  ImGui::GetIO().KeysDown[code] = down;
}

void feed_modifiers(bool ctrl, bool shift, bool alt) {
  ImGuiIO& io = ImGui::GetIO();
  io.KeyCtrl = ctrl;
  io.KeyShift = shift;
  io.KeyAlt = alt;
}

void feed_pointer(ImVec2 at) {
  ImGui::GetIO().MousePos = at;
}

void feed_button(int button, bool down) {
  ImGui::GetIO().MouseDown[button] = down;
}

void feed_wheel(ImVec2 steps) {
  ImGui::GetIO().MouseWheelH += steps.x;
  ImGui::GetIO().MouseWheel += steps.y;
}

bool key_pressed(Key key) {
  return ImGui::IsKeyPressed(ImGui::GetKeyIndex(imgui_key(key)), key_repeats(key));
}

#else

void prepare_keys() {
  // The shell already hands input over one change a frame.
  ImGui::GetIO().ConfigInputTrickleEventQueue = false;
}

void feed_key(KeyCode code, bool down) {
  for (const KeyPair& key : editing_keys) {
    if (key.glfw == code) ImGui::GetIO().AddKeyEvent(static_cast<ImGuiKey>(key.imgui), down);
  }
}

void feed_modifiers(bool ctrl, bool shift, bool alt) {
  ImGuiIO& io = ImGui::GetIO();
  io.AddKeyEvent(ImGuiMod_Ctrl, ctrl);
  io.AddKeyEvent(ImGuiMod_Shift, shift);
  io.AddKeyEvent(ImGuiMod_Alt, alt);
}

void feed_pointer(ImVec2 at) {
  ImGui::GetIO().AddMousePosEvent(at.x, at.y);
}

void feed_button(int button, bool down) {
  ImGui::GetIO().AddMouseButtonEvent(button, down);
}

void feed_wheel(ImVec2 steps) {
  ImGui::GetIO().AddMouseWheelEvent(steps.x, steps.y);
}

bool key_pressed(Key key) {
  return ImGui::IsKeyPressed(static_cast<ImGuiKey>(imgui_key(key)), key_repeats(key));
}

#endif

void feed_character(char32_t character) {
  ImGui::GetIO().AddInputCharacter(character);
}

void focus_next_item() {
  ImGui::SetKeyboardFocusHere();
#if IMGUI_VERSION_NUM >= 19010
  // 1.90.1 passes over a widget that is not in the scope which has the focus now.
  GImGui->NavFocusScopeId = GImGui->CurrentFocusScopeId;
#endif
}

bool begin_child(const char* id, ImVec2 size, ImVec2 padding, ImGuiWindowFlags flags) {
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, padding);
#if IMGUI_VERSION_NUM < 19000
  const bool shows =
      ImGui::BeginChild(id, size, false, flags | ImGuiWindowFlags_AlwaysUseWindowPadding);
#else
  const bool shows = ImGui::BeginChild(id, size, ImGuiChildFlags_AlwaysUseWindowPadding, flags);
#endif
  ImGui::PopStyleVar();
  return shows;
}

#if IMGUI_VERSION_NUM < 18970

ImGuiButtonFlags overlapped_button_flags() {
  return ImGuiButtonFlags_AllowItemOverlap;
}

void after_overlapped_item() {
  ImGui::SetItemAllowOverlap();
}

#else

ImGuiButtonFlags overlapped_button_flags() {
  return ImGuiButtonFlags_AllowOverlap;
}

void after_overlapped_item() {}

#endif

}  // namespace kasuri::ui
