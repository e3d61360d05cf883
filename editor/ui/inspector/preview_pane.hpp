#pragma once

#include <map>
#include <optional>
#include <string>

#include "editor/document/solo_preview.hpp"
#include "editor/ui/forms/form.hpp"

namespace kasuri::forms {

/// The subject alone, firing and moving in the real simulation; or the level's moving background.
/// It stays in sight at the foot of the inspector while the rows above it scroll.
class PreviewPane {
 public:
  /// The room that it needs: none where there is nothing to show.
  float height(const Form& form) const;

  void draw(Form& form);

  /// While this is set, it plays on the canvas and not in the inspector.
  bool large = false;
  bool may_be_large = true;
  void draw_large(Form& form, Canvas& canvas);

  /// For another subject.
  void start_over() {
    fresh_ = true;
    called_for_ = false;
  }

 private:
  /// All that the rehearsal was made from.
  struct Cast {
    Value root;
    Value record;
    std::optional<Vec2> at;
    Aspect aspect = Aspect::weapons;
    std::size_t phase = 0;
    std::uint64_t assets = 0;

    friend bool operator==(const Cast&, const Cast&) = default;
  };

  bool is_folded(const Form& form) const;
  void draw_bar(Form& form, const Value& record);
  void counter_menu(Form& form);

  /// Takes the rehearsal to the moment that should be on show.
  void rehearse(const Form& form, Aspect aspect);
  std::string status(const Form& form) const;

  bool fresh_ = true;
  bool called_for_ = false;  ///< Something that it shows has been edited.
  Aspect aspect_ = Aspect::weapons;
  std::map<std::string, double> counters_;  ///< In place of their starts.
  std::optional<View> view_before_;         ///< Of the canvas, while it is large.
  Cast cast_;
  std::optional<SoloPreview> rehearsal_;
  std::string trouble_;
  double began_ = 0;  ///< On Memory::clock.
};

}  // namespace kasuri::forms
