#include "editor/ui/host/window_host.hpp"

#include <backends/imgui_impl_opengl3.h>

#include <cstdlib>
#include <map>

#include "editor/ui/host/desktop.hpp"
#include "editor/ui/host/gl_host.hpp"
#include "editor/ui/host/ui_report.hpp"
#include "editor/ui/shell/shell.hpp"
#include "runtime/platform/gl.hpp"
#include "runtime/platform/window.hpp"
#include "runtime/resources/console.hpp"
#include "runtime/resources/resources.hpp"

namespace kasuri {
namespace {

class WindowHost : public GlHost {
 public:
  explicit WindowHost(AppWindow& window) : window_(window) {}

  std::string clipboard() override {
    const char* text = glfwGetClipboardString(window_.handle());
    return text == nullptr ? "" : text;
  }

  void set_clipboard(const std::string& text) override {
    glfwSetClipboardString(window_.handle(), text.c_str());
  }

  bool browse(const FileRequest& request, const FileAnswer& answer) override {
    return browse_on_desktop(window_.handle(), request, answer);
  }

  void show_cursor(ImGuiMouseCursor wanted) {
    if (std::exchange(cursor_, wanted) == wanted) return;

    // GLFW 3.3 has no diagonal arrows. It frees the cursors when it ends.
    const int shape = wanted == ImGuiMouseCursor_Arrow       ? GLFW_ARROW_CURSOR
                      : wanted == ImGuiMouseCursor_TextInput ? GLFW_IBEAM_CURSOR
                      : wanted == ImGuiMouseCursor_ResizeEW  ? GLFW_HRESIZE_CURSOR
                      : wanted == ImGuiMouseCursor_ResizeNS  ? GLFW_VRESIZE_CURSOR
                      : wanted == ImGuiMouseCursor_Hand      ? GLFW_HAND_CURSOR
                                                             : GLFW_CROSSHAIR_CURSOR;
    GLFWcursor*& cursor = cursors_[shape];
    if (cursor == nullptr) cursor = glfwCreateStandardCursor(shape);
    glfwSetCursor(window_.handle(), cursor);
  }

 private:
  AppWindow& window_;
  std::map<int, GLFWcursor*> cursors_;
  ImGuiMouseCursor cursor_ = ImGuiMouseCursor_Arrow;
};

Vec2 last_window_size(const EditorFolders& folders) {
  const Preferences preferences(folders.config);
  const Vec2 size = preferences["window"].pair().value_or(Vec2{1520, 940});
  return {std::clamp(size.x, 640.0, 8192.0), std::clamp(size.y, 360.0, 8192.0)};
}

/// GLFW stamps an event when it is read. Those that came while a frame was drawn get the time when
/// that began, or a slow frame would part the two clicks of a double click.
std::vector<InputEvent> dated_events(AppWindow& window, double rest, double& last_look) {
  std::vector<InputEvent> events = window.take_events();
  for (InputEvent& event : events) {
    event.time = last_look;
  }
  if (events.empty() && rest > 0 && !window.close_requested()) events = window.take_events(rest);
  last_look = AppWindow::now();
  return events;
}

void run_shell(AppWindow& window, WindowHost& host, Shell& shell) {
  const char* report = std::getenv("KASURI_UI_REPORT");
  ui::kit().recording = report != nullptr;
  Editor& editor = shell.editor();
  std::string title;
  double last_look = AppWindow::now();

  while (!editor.workspace.has_quit()) {
    window.want_text(shell.wants_text());
    for (InputEvent& event : dated_events(window, shell.rest(), last_look)) {
      editor.input.push(std::move(event));
    }
    if (window.close_requested()) {
      window.request_close(false);
      editor.commands.run("file.quit");
    }

    const Vec2 size = window.size();
    const bool exposed = window.take_exposed();
    if (!exposed && shell.rest() > 0) continue;

    shell.frame({std::max(size.x, 1.0), std::max(size.y, 1.0)}, window.ui_scale());
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
    host.show_cursor(ImGui::GetMouseCursor());
    window.present();

    if (size.x > 0) editor.preferences.set("window", size / window.ui_scale());
    if (title != shell.window_title()) window.set_title(title = shell.window_title());
    if (report != nullptr) write_ui_report(shell, report);
  }
}

}  // namespace

int run_editor(const std::vector<std::string>& paths) {
  const EditorFolders folders{config_folder(), state_folder(), samples_folder()};
  const auto window = AppWindow::open(
      {.app_id = "kasuri-editor", .size = last_window_size(folders), .min_size = {640, 360}});
  if (!window) {
    print_text(stderr, "kasuri-editor: " + window.error().message + "\n");
    return 1;
  }

  WindowHost host(**window);
  Shell shell(host, folders);
  ImGui_ImplOpenGL3_Init("#version 330 core");

  shell.start(paths);
  join_desktop((*window)->handle());
  for (const MessageLog::Message& message : shell.editor().messages.all()) {
    if (message.tone >= Tone::warning) print_text(stderr, message.text + "\n");
  }

  run_shell(**window, host, shell);
  ImGui_ImplOpenGL3_Shutdown();
  return 0;
}

}  // namespace kasuri
