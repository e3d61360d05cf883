#pragma once

#include <imgui.h>

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "editor/ui/dialogs/file_request.hpp"
#include "runtime/scene/pictures.hpp"

namespace kasuri {

/// What the editor needs of the machine. The program has a real window, and tests have none.
/// Another system needs only its own Host, and a loop that calls a Shell.
class Host {
 public:
  virtual ~Host() = default;

  /// Without a real window, make no sound and read no gamepad.
  virtual bool has_window() const = 0;

  /// Seconds, from a clock that tests can drive.
  virtual double now() const = 0;

  /// Draws a list into the texture that is kept under a name.
  virtual ImTextureID render(std::string_view name, const DrawList& list, const Pictures& pictures,
                             Color clear) = 0;
  virtual void drop_texture(std::string_view name) = 0;

  /// How many the last render() took.
  virtual int draw_calls() const = 0;

  /// ImGui's fonts have been made again.
  virtual void upload_fonts() = 0;

  virtual std::string clipboard() = 0;
  virtual void set_clipboard(const std::string& text) = 0;

  /// Shows the system's own dialog, or returns false where there is none. It answers at once or
  /// later, with no paths or not at all if the designer cancels.
  using FileAnswer = std::function<void(const std::vector<std::string>& paths)>;
  virtual bool browse(const FileRequest& /*request*/, const FileAnswer& /*answer*/) {
    return false;
  }
};

/// Where the editor keeps what is its own.
struct EditorFolders {
  std::string config;
  std::string state;
  std::string samples;
};

}  // namespace kasuri
