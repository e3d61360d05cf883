#pragma once

#include <functional>
#include <string>

#include "editor/tools/handles/tuning_handles.hpp"
#include "editor/ui/editor.hpp"
#include "editor/ui/forms/name_dialog.hpp"
#include "editor/ui/kit/widgets.hpp"
#include "shared/level/fields.hpp"

namespace kasuri::forms {

/// How long previews go on moving after the designer last did something.
constexpr double preview_seconds = 6;

/// What the inspector's panels keep from one frame to the next.
struct Memory {
  TuningHandles handles;
  NameDialog names;

  ImGuiID typing = 0;  ///< The number that has the keyboard.
  ImGuiID to_focus = 0;

  /// Why what was last typed in a field could not be used as it was.
  ImGuiID complaint_about = 0;
  std::string complaint;
  std::string refused;  ///< The text, if that was meant as a formula.

  /// While something is dragged: the level before, and how far the drag has come.
  std::optional<Level> before_drag;
  double dragged = 0;
  float drag_x = 0;
  bool drag_moved = false;

  std::optional<FrameId> frame;  ///< The one that the subject shows in play.
  std::size_t phase = 0;         ///< The tab that is open: 0 for the opening.

  Place edited;            ///< What was edited last; the preview follows it.
  std::string reveal_key;  ///< A part to scroll to,
  Place reveal_item;       ///< or an item of a list.

  std::shared_ptr<const std::string> listening;  ///< The sound file that is being heard.

  double awake_until = 0;
  double clock = 0;  ///< In ticks.
};

/// A subject's values and problems, kept until it or the level changes.
struct Findings {
  std::uint64_t document = 0;
  std::uint64_t revision = 0;
  std::optional<Survey> survey;
  std::vector<Problem> problems;

  /// Returns whether anything was new.
  bool follow(const Document& now, const Subject& subject);
};

/// One field of the subject, with what it holds.
struct Bound {
  const Field& field;
  Place place;  ///< From the subject.
  Reading reading;

  /// With the default where nothing is said.
  Reading effective() const { return field.fallback ? reading.or_else(*field.fallback) : reading; }

  Bound member(std::string_view key) const;
  Bound item(std::size_t index) const;
};

/// The subject's fields during one frame, and the ways to change them.
struct Form {
  Editor& editor;
  Document& document;
  const Survey& survey;
  const std::vector<Problem>& problems;
  Memory& memory;
  float inset = 0;  ///< What the cards around the cursor take from the right.

  /// How an edit of a place changes the level. Empty: as the subject's value at that place.
  std::function<Level(const Level&, const Place&, const Retune&)> tune;

  bool in_sentence = false;  ///< Widgets have no notes under them.
  bool of_pack = false;      ///< The level only holds a pack's keys, and so cannot be swept.

  const Level& level() const { return survey.level(); }
  const Subject& subject() const { return survey.subject(); }

  Bound bound(const std::string& key) const;

  /// The keys in effect for the first object, the type or the level.
  Value record() const;

  /// Each is one undo step. A null value removes.
  void set(const Place& place, const Value& value, const std::string& step = {});
  void change(const Place& place, const Retune& retune, const std::string& step = {});

  /// Shows at once, and becomes one undo step when the mouse button is let go. `retune` is given
  /// the value from before the drag.
  void drag(const Place& place, const Retune& retune);

  /// A change to make when a dialog that is tied to the level has given its answer.
  std::function<void(const Value&)> later(
      const Place& place,
      std::function<Value(const Value& old, const Value& answer)> merge = {}) const;

  /// Keeps frames coming, unless the previews are at rest.
  void animate() const;
};

/// Ends a drag whose button has been let go. Call it after the panels.
void finish_drag(Memory& memory, Document* document);

/// A key or a choice in the designer's words: "speed_up" gives "Speed up".
std::string title_of(std::string_view key);

/// A field's unit, as short as it can be.
std::string short_unit(const Field& field);

}  // namespace kasuri::forms
