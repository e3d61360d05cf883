#pragma once

#include <memory>
#include <optional>
#include <string>

#include "editor/ui/editor.hpp"

namespace kasuri {

/// One type at a time, large, for its hitboxes and clips. While it shows, it takes the place of the
/// canvas, the palette and the object list. The type on it is the one picked in the palette, so it
/// follows a renaming, and closes when a command wants something else in the inspector.
class Workbench : public Feature {
 public:
  /// Its tab on the right, which is there only while it shows.
  static constexpr const char* panel_id = "workbench";

  // Each of these fills the current window.
  virtual void draw_clips() = 0;
  virtual void draw_picture(Rect area) = 0;
  virtual void draw_film_strip() = 0;
  virtual float film_strip_height() const = 0;

  virtual View& view() = 0;
  virtual void fit_view() = 0;

  /// From the object's centre, while the pointer is over the picture.
  virtual std::optional<Vec2> pointer_at() const = 0;

  /// What the mouse does now.
  virtual std::string hint() const = 0;
};

/// The ids of its commands start with "workbench.". From this order on, they are about frames.
constexpr int frame_commands_order = 600;

std::unique_ptr<Feature> make_workbench(Editor& editor);

/// Null unless it shows: it waits behind a playtest, and behind other levels' tabs.
Workbench* shown_workbench(const Editor& editor);

/// The workbench's view while it shows, and else the canvas's.
View& view_in_front(const Editor& editor);

}  // namespace kasuri
