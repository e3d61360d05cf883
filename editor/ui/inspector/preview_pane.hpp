#pragma once

#include <optional>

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

  /// For another subject.
  void start_over() { fresh_ = true; }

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

  void draw_bar(Form& form, const Value& record);
  void rehearse(const Form& form, Cast cast);
  void draw_rehearsal(Form& form, DrawList& list);

  bool fresh_ = true;
  Aspect aspect_ = Aspect::weapons;
  std::size_t phase_ = 0;
  Cast cast_;
  std::optional<SoloPreview> rehearsal_;
  std::string trouble_;
  double began_ = 0;  ///< On Memory::clock.
};

}  // namespace kasuri::forms
