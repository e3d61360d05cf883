#pragma once

#include <imgui.h>

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "editor/document/document.hpp"
#include "editor/tools/view.hpp"
#include "shared/level/problem.hpp"

namespace kasuri {

struct DrawList;
struct InputEvent;
struct LabRequests;
class Pictures;
class Recovery;

/// How a message shows. Warnings and errors stay on the screen until they are dismissed.
enum class Tone { info, success, warning, error };

/// What to ask of the file browser.
struct FileRequest {
  enum class Mode { open, save, folder };

  std::string title;
  Mode mode = Mode::open;
  std::vector<std::string> extensions;  ///< Such as ".png". Saving adds the first. Empty: any.
  std::string folder;                   ///< Where to start. Empty: by the level.
  std::string name;                     ///< The name to propose.

  /// Gets an absolute path, unless the designer cancels. Saving has asked before replacing a file.
  std::function<void(const std::string& path)> chosen;
};

/// A question in a dialog. Enter gives the first answer, and Esc the last.
struct Question {
  struct Answer {
    std::string label;
    std::function<void()> run;  ///< May be empty.
    bool destructive = false;
  };

  std::string title;
  std::string text;
  std::vector<Answer> answers;
};

/// Part of a texture, for ImGui::Image or ImDrawList::AddImage. It lasts for this frame.
struct Thumbnail {
  ImTextureID texture{};
  ImVec2 uv0{0, 0};
  ImVec2 uv1{1, 1};
};

/// What every panel can ask of the editor around it.
class Editor {
 public:
  virtual ~Editor() = default;

  /// The level in the current tab; null on the start screen, where no panel is drawn.
  virtual Document* document() = 0;

  /// An open document by its id; null once it is closed.
  virtual Document* find_document(std::uint64_t id) = 0;

  /// Opens a level in a tab, or hands any other file to the features. A failure is logged.
  virtual bool open_file(const std::string& path) = 0;

  /// Opens a level that no file holds yet. Its paths start from `folder`.
  virtual Document& open_level(Level level, const std::string& folder) = 0;

  /// Saves the current level, asking for a name if need be, and then goes on.
  virtual void save_then(std::function<void()> next) = 0;

  virtual void log(Tone tone, std::string text) = 0;
  virtual void log(const Problem& problem) = 0;

  /// Takes off the screen the messages that start with this, since they no longer hold.
  virtual void withdraw(std::string_view start) = 0;

  virtual void browse(FileRequest request) = 0;
  virtual void ask(Question question) = 0;

  /// Runs a command before the next frame, if it is enabled then.
  virtual void run(std::string_view command) = 0;

  /// Brings a panel's tab to the front, and opens the bottom panel if it is there.
  virtual void show_panel(std::string_view title) = 0;

  /// The canvas's view of the current level.
  virtual View& view() = 0;

  /// Selects objects, and moves the view to them if they are out of it.
  virtual void reveal(const Selection& objects) = 0;

  /// Whether hitbox overlays are switched on.
  virtual bool shows_hitboxes() const = 0;

  /// The latest problems of the current level. They may be a moment behind it.
  virtual const std::vector<Problem>& problems() const = 0;

  /// The one set of pictures that every draw list must be made with.
  virtual Pictures& pictures() = 0;

  /// A square picture of a type, or of any record of type keys, on a clear ground.
  virtual Thumbnail thumbnail(const Value& record) = 0;

  /// Draws a list, at its own size and on a clear ground, into a texture kept under `name`.
  virtual Thumbnail render(std::string_view name, const DrawList& list) = 0;

  /// Whether a key is held, or was tapped since the last frame: a GLFW code, so a physical key.
  /// False while a field is being typed in, or a dialog is open.
  virtual bool key_down(int key) const = 0;

  /// This frame's input, less the key presses that went to a field, a dialog or a shortcut.
  virtual const std::vector<InputEvent>& events() const = 0;

  /// Seconds, from a clock that tests can drive.
  virtual double now() const = 0;

  /// An idle editor draws nothing. This asks for another frame, and any thread may call it.
  virtual void redraw() = 0;

  /// Settings that come back on the next start; null when unset.
  virtual const Value& preference(std::string_view key) const = 0;
  virtual void set_preference(std::string_view key, Value value) = 0;

  /// For the performance overlay: what the last tick of play cost.
  virtual void report_tick(double seconds, std::size_t objects, std::size_t pairs) = 0;

  /// What the inspector asks of the lab.
  virtual LabRequests& lab_requests() = 0;

  /// For a feature whose work must outlive a crash.
  virtual Recovery& recovery() = 0;

  /// Whether there is a real window. Without one, make no sound and read no gamepad.
  virtual bool has_window() const = 0;
};

}  // namespace kasuri
