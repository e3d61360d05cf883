#pragma once

#include "editor/ui/forms/form.hpp"

namespace kasuri::forms {

struct NumberLook {
  std::string text;    ///< Empty where there is no one value.
  std::string hint;    ///< Shown in its place.
  std::string suffix;  ///< Dim, at the right.
  std::string unit;    ///< As the table of fields has it.
  float width = 0;
  std::function<void()> describe;  ///< Called while the box is the last item.
  ImU32 ink = ui::color::text;
  bool drags = true;
};

struct NumberEdit {
  enum class Kind { none, typed, cleared, dragged };

  Kind kind = Kind::none;
  double value = 0;  ///< What was typed, or how many pixels the drag has come.
};

struct BoxEdit {
  std::optional<double> dragged;  ///< How many pixels the drag has come.
  std::optional<std::string> typed;
};

/// What Memory knows a box by.
ImGuiID box_id(std::string_view name);

/// A box that is dragged sideways, or clicked and typed in. Shift drags faster, and Ctrl finer.
BoxEdit draggable_box(Memory& memory, std::string_view name, const NumberLook& look);

/// The same, with what was typed read as a number.
NumberEdit number_box(Memory& memory, std::string_view name, const NumberLook& look);

/// Says why what was typed in this box was not taken, if that is so.
void number_complaint(Form& form, std::string_view name);

bool has_complaint(const Memory& memory, const Field& field);

/// What stands at the right of a number's box.
std::string number_suffix(const Field& field, const Value& value);

/// The boxes of a number, a formula, a pair or a region, on the rest of the line.
void number_widget(Form& form, const Bound& bound);

}  // namespace kasuri::forms
