#pragma once

#include "editor/ui/forms/numbers.hpp"

namespace kasuri::forms {

/// A number box that also takes a formula. While it is typed in, it says what is wrong and offers
/// the counters. Returns a number that was typed or dragged, for the caller to take; a formula is
/// set here.
NumberEdit formula_box(Form& form, const Bound& bound, NumberLook look);

}  // namespace kasuri::forms
