#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "editor/ui/kit/icons.hpp"
#include "editor/ui/kit/theme.hpp"
#include "editor/ui/kit/tie.hpp"

// Thin wrappers around ImGui's widgets. A name or label is only ever text, whatever `%s` or `##` it
// holds. Each widget records its name and rectangle, so that tests can find it without a window.
// Widths are in pixels; 0 is the natural width, and a negative one leaves so much room to the
// right, so that -1 fills the line.

namespace kasuri::ui {

/// Keeps apart widgets of the same name. Tests find them as "scope/name".
class Scope {
 public:
  explicit Scope(std::string_view name);
  explicit Scope(std::size_t index);
  ~Scope();
  Scope(const Scope&) = delete;
  Scope& operator=(const Scope&) = delete;

 private:
  std::size_t length_;
};

/// Records the last item under a name: for a widget that is not made here.
void record(std::string_view name);
void record(std::string_view name, ImVec2 min, ImVec2 max);

void label(std::string_view text, ImU32 color = color::text, Font font = Font::body);
void paragraph(std::string_view text, ImU32 color = color::dim);
void heading(std::string_view text);
void icon(Icon icon, ImU32 color = color::dim);

/// Text that is cut with an ellipsis to fit a width.
std::string elided(std::string_view text, float width);
ImVec2 text_size(std::string_view text, Font font = Font::body);
void draw_text(ImDrawList& list, ImVec2 at, std::string_view text, ImU32 color = color::text,
               Font font = Font::body);
void draw_icon(ImDrawList& list, ImVec2 center, Icon icon, ImU32 color = color::text);

/// For the last item, even a disabled one, after a short wait.
void tooltip(std::string_view text, std::string_view detail = {}, std::string_view shortcut = {});

/// In the middle of a panel that has nothing to show.
void empty_state(Icon icon, std::string_view title, std::string_view advice);

enum class Look { normal, primary, quiet, danger };

struct ButtonStyle {
  Icon icon = Icon::none;
  Look look = Look::normal;
  std::string_view tooltip;
  bool enabled = true;
  bool on = false;  ///< Shown as switched on.
  float width = 0;
};

bool button(std::string_view label, const ButtonStyle& style = {});

/// A square, quiet button. Its name is its tooltip.
bool icon_button(std::string_view name, Icon icon, bool on = false, bool enabled = true);

bool checkbox(std::string_view label, bool& value);

/// A checkbox with no text beside it. `mixed` shows a dash.
bool check_mark(std::string_view name, bool& value, bool mixed = false);

/// `current` need not be among the choices. Tests find a choice by its text.
bool combo(std::string_view name, std::string& current, const std::vector<std::string>& choices,
           float width = -1);

/// For a list of one's own, made of selectable(). Ends with ImGui::EndCombo().
bool begin_combo(std::string_view name, std::string_view shown, float width = -1);

/// A row of buttons, of which one is on.
bool segmented(std::string_view name, int& current, const std::vector<std::string>& labels,
               float width = 0);

bool selectable(std::string_view label, bool selected = false, Icon icon = Icon::none);

struct FieldStyle {
  std::string_view hint;
  float width = -1;
  bool live = false;   ///< Gives every change, and not just the last.
  bool focus = false;  ///< Takes the keyboard on this frame.
  bool select_all = true;
  Icon icon = Icon::none;
  int lines = 1;  ///< With more, Enter begins a line.
};

/// Returns true, with `text` changed, when an edit is committed: by Enter, by leaving the field, or
/// by a command such as Play or Save. Esc drops the edit. `text` may be a fresh copy on each frame.
bool text_field(std::string_view name, std::string& text, const FieldStyle& style = {});

/// Returns true on every change. ImGui::IsItemActivated() and IsItemDeactivated() work after it.
bool slider(std::string_view name, double& value, double min, double max,
            const char* format = "%.2f", float width = -1);

void progress_bar(double fraction, std::string_view text = {}, float width = -1);

/// A header that folds. Returns whether it is open; nothing needs ending. A widget placed on the
/// same line, over its right end, can be clicked.
bool section(std::string_view title, bool open_at_first = true, Icon icon = Icon::none);

struct ItemStyle {
  Icon icon = Icon::none;
  std::string_view shortcut;
  bool checked = false;
  bool enabled = true;
};

bool menu_item(std::string_view label, const ItemStyle& style = {});

/// For the program's own words only. Ends with ImGui::EndMenu().
bool begin_menu(const char* label, bool enabled = true);

/// A menu that ImGui::OpenPopup(id) opens. Ends with ImGui::EndPopup().
bool begin_popup(const char* id);

/// A modal dialog that shows while `open` is set. Esc, its close button and the end of its tie
/// clear that. Call it on every frame, and end_dialog() if it returns true. `size` is at 100%; a
/// height of 0 fits.
bool begin_dialog(std::string_view title, bool& open, const Tie& tie, ImVec2 size = {460, 0});
void end_dialog();

/// A dialog's last line: buttons at the right. The first is the primary one, and can be disabled.
/// Returns the one that was pressed, or -1.
int dialog_buttons(const std::vector<std::string>& labels, bool first_enabled = true);

/// A child window with padding. Ends with ImGui::EndChild(), whatever it returns.
bool begin_child(const char* id, ImVec2 size, ImVec2 padding = {0, 0}, ImGuiWindowFlags flags = 0);

}  // namespace kasuri::ui
