#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "editor/fit/silhouette.hpp"
#include "editor/tools/workbench/shape_tools.hpp"
#include "editor/ui/forms/form.hpp"
#include "shared/level/settings.hpp"

namespace kasuri::workbench {

/// A switch of the workbench that is kept in the preferences.
struct Switch {
  const char* key;
  bool usual;
};

constexpr Switch onion_skin{"workbench_onion_skin", false};
constexpr Switch fit_colors{"workbench_fit", true};
constexpr Switch pixel_snap{"workbench_snap", true};

/// What the workbench's panels share: the type on the bench, and the frame that shows.
class Bench {
 public:
  explicit Bench(Editor& owner) : editor(owner) {}

  Editor& editor;
  ShapeTools tools;
  View view;
  forms::Memory memory;

  /// Puts a type of the current level on the bench, at the start of its idle clip.
  void put(std::string type);

  /// Catches up with edits, and with undo. Each panel calls it first, and what it read before is
  /// then out of date.
  void follow();

  Document& document() const { return *editor.document(); }
  const std::string& type() const { return type_; }
  const Value& record() const { return record_; }

  /// The record with its sheet as a clip, if it plays one.
  const Value& clipped() const { return clipped_; }

  /// From clipped(), and neither flipped, scaled nor turned: in the terms of its hitboxes.
  const Parts& parts() const { return parts_; }

  /// No frame stands for the type's own hitboxes.
  FrameId frame() const { return frame_; }

  /// Null while no frame shows.
  const Clip* clip() const;
  const std::string& clip_name() const { return clip_name_; }
  int frame_count() const {
    return clip() == nullptr ? 1 : static_cast<int>(clip()->frames.size());
  }

  /// A frame of the clip that shows.
  Pose pose_at(int frame) const;

  /// Of any frame, or of the one that shows.
  std::shared_ptr<const Silhouette> silhouette_at(FrameId frame);
  std::shared_ptr<const Silhouette> silhouette() { return silhouette_at(frame_); }

  /// Around the opaque pixels and the hitboxes of some frames of the clip.
  Rect content_bounds(int first, int end);

  /// The part of its image that the frame shows; none for built-in art.
  Rect texels() const;

  Spot spot() const;

  /// How many objects of the type have hitboxes or clips of their own.
  std::size_t overriding() const { return overriding_; }

  /// The selected hitbox as the file has it; null if there is none.
  Value selected() const;

  /// Each keeps the same hitbox selected, wherever a frame has it.
  void go_to(FrameId frame);
  void go_to_clip(std::string_view name) { go_to({find_clip(parts_, name), 0}); }
  void step(int frames);

  /// One undo step that gives the type this record.
  void apply(std::string step, const Value& changed);

  bool playing() const { return started_.has_value(); }
  void play(bool on);

  /// Moves playback on. Call it once a frame.
  void advance();

  bool is_on(Switch which) const { return editor.preferences[which.key].flag(which.usual); }

  /// For the rows of the inspector. It lasts until the next follow().
  forms::Form form();

  /// The colour and line of a hitbox's category.
  Stroke stroke_of(const Hitbox& hitbox) const;

 private:
  /// A hitbox that was selected, by which it is known on other frames.
  struct Chosen {
    Value list;
    std::size_t index = 0;
  };

  std::string type_;
  Value root_;
  Value record_;
  Value clipped_;
  Parts parts_;
  Settings settings_;
  std::size_t overriding_ = 0;

  FrameId frame_;
  std::string clip_name_;
  std::optional<Chosen> absent_;  ///< Set while this frame lacks the hitbox that was selected.

  std::optional<double> started_;  ///< While it plays: the time of the clip's start.
  Silhouettes silhouettes_;
  forms::Findings findings_;
};

}  // namespace kasuri::workbench
