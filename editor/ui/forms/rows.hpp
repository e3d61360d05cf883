#pragma once

#include "editor/ui/forms/form.hpp"

// How the inspector is laid out: labelled rows, cards, and the marks of overrides.

namespace kasuri::forms {

/// Whether the field has a value that can be left out.
bool can_reset(const Bound& bound);

/// Ends with ImGui::PopStyleVar(2).
void push_tight_rows();

/// From the cursor to the right edge of the panel or card.
float room(const Form& form);

/// Draws a label, and leaves the cursor where the row's widget goes.
void row_label(std::string_view title, std::string_view help = {});
void row_label(Form& form, const Bound& bound, std::string_view title = {});

/// Gives the last item the field's tooltip, and its menu on a right click. `component` is one
/// number of a pair.
void explain(Form& form, const Bound& bound, std::optional<std::size_t> component = {});

/// A line of small print, under the widgets' column.
void row_note(Form& form, std::string_view text, ImU32 color = ui::color::faint);

/// A small text button.
bool link(std::string_view label, ImU32 color = ui::color::accent, std::string_view help = {},
          Icon icon = Icon::none);

/// A link that opens and closes, and is known to tests by `name`. Returns whether it is open.
bool fold(const char* name, std::string_view closed, std::string_view open);

/// A popup that hangs from the last item. Ends with ImGui::EndPopup().
bool begin_dropdown(const char* id);

/// A link that shows or hides rows. Returns whether they show.
bool more_rows(std::size_t count);

/// Moves the cursor back to the last line, so that `count` icon buttons end at its right edge.
void line_end(const Form& form, int count);

/// A frame with a title, around the rows that are drawn while it lives.
class Card {
 public:
  Card(Form& form, std::string_view title, std::string_view detail = {}, int buttons = 0);
  ~Card();
  Card(const Card&) = delete;
  Card& operator=(const Card&) = delete;

  /// The next of the header's buttons, from the right.
  bool button(std::string_view name, Icon icon, bool enabled = true);

 private:
  Form& form_;
  ImVec2 min_;
  float right_;
  float next_button_;
};

/// Marks what is drawn while it lives as an override, if it is one, with Revert and Apply to type.
class OverrideMark {
 public:
  /// A long block has its buttons `above` it, where they are seen.
  OverrideMark(Form& form, std::string key, bool above = false);
  ~OverrideMark();
  OverrideMark(const OverrideMark&) = delete;
  OverrideMark& operator=(const OverrideMark&) = delete;

 private:
  void draw_buttons();

  Form& form_;
  std::string key_;
  ImVec2 top_;
  bool above_;
};

/// A picture from the editor, in a square.
void draw_thumbnail(ImDrawList& list, ImTextureID thumbnail, ImVec2 min, float side);

}  // namespace kasuri::forms
