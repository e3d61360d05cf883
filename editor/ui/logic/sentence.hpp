#pragma once

#include <span>

#include "editor/document/phrases.hpp"
#include "editor/ui/forms/form.hpp"

namespace kasuri::forms {

/// Lays words and pickers along a line, and wraps them. Complaints about what was typed follow it.
class Sentence {
 public:
  /// `margin` is kept free at the right.
  explicit Sentence(Form& form, float margin = 0);
  ~Sentence();
  Sentence(const Sentence&) = delete;
  Sentence& operator=(const Sentence&) = delete;

  void words(std::string_view text, ImU32 color = ui::color::dim);

  /// A button in the line, which tests know by `name`.
  bool pill(std::string_view name, std::string_view text, ImU32 color);

  /// The picker or the box that suits a field. A `needed` one cannot be left empty.
  void slot(const Bound& bound, bool needed);

  /// A whole phrase about `owner`. `choose` draws the menu of other phrases.
  void phrase(const Phrase& phrase, const Bound& owner, ImU32 color,
              const std::function<void()>& choose);

 private:
  /// Moves to where something of this width goes, and gives the width that it can have.
  float make_room(float width);
  void which_slot(const Bound& bound);

  Form& form_;
  float left_;
  float right_;
  bool begun_ = false;
  bool complains_ = false;
};

/// Phrases by section, in columns. Returns the one that was chosen.
const Phrase* phrase_menu(std::span<const Phrase> phrases, const Phrase* current,
                          const Field& owner);

}  // namespace kasuri::forms
