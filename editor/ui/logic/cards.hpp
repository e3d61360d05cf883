#pragma once

#include "editor/ui/forms/form.hpp"

// The cards of the Logic panel. Their form's subject is the level.

namespace kasuri::forms {

/// What the cards keep from one frame to the next.
struct CardState {
  Place reveal;            ///< A counter or a trigger to scroll to,
  Place marked;            ///< and the last that was.
  Place opening;           ///< A trigger's `if` that is being added, and is not in the level yet.
  int opening_frames = 0;  ///< For how long it has shown.
  std::string open_counter;
};

void counter_card(Form& form, CardState& state, const Bound& counter);
void trigger_card(Form& form, CardState& state, const Bound& trigger);

/// The level's problems at or under a place, but for those under its member `except`.
void problem_notes(Form& form, const Place& place, std::string_view except = {});

bool is_within(const Place& place, const Place& outer);

/// One line in place of a trigger's card. Returns whether it was clicked.
bool folded_trigger(Form& form, const Bound& trigger);

}  // namespace kasuri::forms
