#pragma once

#include <memory>

#include <imgui.h>
#include "editor/tools/handles.hpp"
#include "editor/ui/commands/command.hpp"
#include "editor/ui/shell/panel_set.hpp"

namespace kasuri {

struct DrawList;
struct Editor;

/// The canvas, during one frame.
struct Canvas {
  Document& document;
  View& view;
  DrawList& scene;      ///< Begun at the canvas's size, with the view as its lens.
  Sketch& sketch;       ///< In the window's pixels, over the scene.
  ImDrawList& overlay;  ///< The same, for what a Sketch cannot do.
  Pointer pointer;
  bool hovered = false;
  bool pressed = false;  ///< The left button went down here on this frame, and no handle took it.
  bool held = false;     ///< That press goes on.
};

/// A part of the editor that plugs into its shell. Each is made with the Editor, which outlives it,
/// and is listed in features.cpp.
class Feature {
 public:
  virtual ~Feature() = default;

  /// Each of these is asked once, at the start.
  virtual std::vector<Command> commands() { return {}; }
  virtual std::vector<Panel> panels() { return {}; }
  virtual std::vector<Handles*> handles() { return {}; }

  /// Called on every frame, before anything is drawn; on the start screen too.
  virtual void update() {}

  /// Called about twice a second, even while no frame is drawn: for looking at files.
  virtual void poll() {}

  /// Called on every frame, after the panels; on the start screen too.
  virtual void draw_dialogs() {}

  /// Offered a file that was dropped or opened and is not a level. Returns whether it took it.
  virtual bool open_file(const std::string& /*path*/) { return false; }

  /// Esc was pressed, and no field, dialog or drag wanted it. Returns whether it was used.
  virtual bool escape() { return false; }

  /// While this holds, the canvas draws no level and its tools rest: draw_canvas() shows what it
  /// likes. Handles, panning and zooming go on. The last such feature in the list wins.
  virtual bool takes_canvas() const { return false; }

  /// While this holds, plain keys such as the arrows, Space and the letters are the game's.
  virtual bool takes_keyboard() const { return false; }

  /// While it has the canvas: how an object of the level is now, if it is in play.
  virtual std::optional<Live> live_object(std::size_t /*index*/) const { return std::nullopt; }

  /// Adds to the canvas after the level is drawn, or fills it while it has the canvas. It is not
  /// called while another feature has. Widgets placed with SetCursorScreenPos float on the canvas.
  virtual void draw_canvas(Canvas& /*canvas*/) {}

  /// Adds items to the end of the canvas's context menu.
  virtual void draw_context_menu() {}
};

struct Features {
  std::vector<std::unique_ptr<Feature>> all;

  /// The feature that has the canvas, if one has.
  Feature* canvas_owner() const;
  bool have_keyboard() const;
};

/// Every feature of the editor.
Features make_features(Editor& editor);

}  // namespace kasuri
