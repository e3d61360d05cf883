#pragma once

#include <array>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "editor/ui/kit/theme.hpp"

struct ImGuiWindow;

namespace kasuri::ui {

/// A widget that was drawn on the last frame.
struct DrawnWidget {
  std::string name;
  Rect area;
  Rect clip;
  ImGuiWindow* window = nullptr;
};

/// What the widgets keep between frames. It hangs on the ImGui context.
struct Kit {
  float scale = 0;
  std::array<ImFont*, 4> fonts{};

  /// Characters beyond Latin are put in the fonts when they are first met.
  std::set<char32_t> extra_characters;
  bool fonts_stale = true;

  std::map<ImGuiID, std::string> typing;  ///< Fields with an edit that is not yet committed.
  std::optional<double> wake_in;          ///< Seconds until something is due to be drawn.
  bool escape_is_free = false;            ///< No field or popup has used this frame's Esc.
  std::vector<std::string> untied;        ///< Dialogs whose ties have just ended, by title.

  /// Draws the dialogs that can open over another: the file browser, and questions.
  std::function<void()> draw_over_dialog;

  bool recording = false;
  std::string scope;
  std::vector<DrawnWidget> widgets;
  std::vector<std::string> texts;
};

Kit& kit();

/// Sees to it that the fonts have a text's characters, from the next frame on.
void need_characters(std::string_view text);

/// Makes the fonts again, at the kit's scale. Call it between frames.
void build_fonts();

/// The last of the widgets whose scoped name is `name` or ends with it.
const DrawnWidget* find_widget(const std::vector<DrawnWidget>& widgets, std::string_view name);

/// Pushes an ImGui id for any text. ImGui's own would treat `###` as special.
void push_text_id(std::string_view text);

/// Draws text from the left, in the middle of a line's height, and cut to fit.
void draw_text_in(ImDrawList& list, ImVec2 min, ImVec2 max, std::string_view text,
                  ImU32 color = color::text, Font font = Font::body);

void draw_wrapped(ImDrawList& list, ImVec2 at, float width, std::string_view text);

/// Whether a field has the keyboard, and making it commit its edit on the coming frame.
bool is_typing();
void leave_field();

/// Whether ImGui is between two frames of giving a field the keyboard, or of showing a popup. Input
/// that it got now would go to what was there before.
bool is_focus_moving();

bool is_popup_open();

/// Closes all menus and lists, and takes the keyboard from a field, unless they are in a dialog.
void leave_panels();

/// Closes the front popup if it is a menu or a list, and returns whether it was.
bool close_menu();

/// Ends a frame: closes popups that nothing draws any more, which would block the pointer, and
/// returns whether ImGui is in the middle of a fade.
bool settle_popups();

/// Scrolls a widget's window until it shows.
void scroll_to(const DrawnWidget& widget);

}  // namespace kasuri::ui
