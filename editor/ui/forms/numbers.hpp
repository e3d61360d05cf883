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
};

struct NumberEdit {
  enum class Kind { none, typed, cleared, dragged };

  Kind kind = Kind::none;
  double value = 0;  ///< What was typed, or how many pixels the drag has come.
};

/// A box that is dragged sideways, or clicked and typed in. Shift drags faster, and Ctrl finer.
NumberEdit number_box(Memory& memory, std::string_view name, const NumberLook& look);

/// Says why what was typed in this box was not taken, if that is so.
void number_complaint(Form& form, std::string_view name);

/// The boxes of a number, a pair or a region, on the rest of the line.
void number_widget(Form& form, const Bound& bound);

}  // namespace kasuri::forms
