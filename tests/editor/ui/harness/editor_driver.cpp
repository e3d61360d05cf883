#include "tests/editor/ui/harness/editor_driver.hpp"

#include <algorithm>
#include <chrono>
#include <stdexcept>
#include <thread>

#include "editor/ui/shell/shell.hpp"
#include "shared/format/files.hpp"
#include "shared/format/level_file.hpp"
#include "shared/text/text.hpp"
#include "tests/editor/ui/harness/bare_host.hpp"

namespace kasuri::testing {
namespace {

constexpr double frame_seconds = 1.0 / 60;

Shortcut known_shortcut(std::string_view text) {
  const std::optional<Shortcut> shortcut = parse_shortcut(text);
  if (!shortcut) throw std::runtime_error("no such key: " + std::string(text));
  return *shortcut;
}

}  // namespace

struct EditorDriver::State {
  TempFolder folder;
  Vec2 window;
  BareHost host;
  Shell shell;
  InputEvent now;  ///< The pointer and the modifiers as they are.
  bool frames_held = false;

  State(const std::string& home, Vec2 size)
      : window(size),
        shell(host,
              {join_path(home.empty() ? folder / "home" : home, "config"),
               join_path(home.empty() ? folder / "home" : home, "state"), source_path("levels")}) {}

  void frame() {
    host.time += frame_seconds;
    shell.rest();
    shell.frame(window, 1);
  }

  void send(InputEvent::Kind kind, const std::function<void(InputEvent&)>& fill) {
    InputEvent event = now;
    event.kind = kind;
    event.time = host.time;
    fill(event);
    shell.editor().input.push(std::move(event));
  }

  void key(const Shortcut& shortcut, bool down) {
    send(InputEvent::Kind::key, [&](InputEvent& event) {
      event.code = shortcut.code;
      event.character = shortcut.character;
      event.down = down;
      event.ctrl = event.ctrl || (down && shortcut.ctrl);
      event.shift = event.shift || (down && shortcut.shift);
      event.alt = event.alt || (down && shortcut.alt);
    });
  }

  void button(int code, bool down) {
    send(InputEvent::Kind::button, [&](InputEvent& event) {
      event.code = code;
      event.down = down;
    });
  }

  void settle(int more = 3) {
    if (frames_held) return;

    while (!shell.editor().input.empty()) {
      frame();
    }
    for (int i = 0; i < more; ++i) {
      frame();
    }
  }
};

EditorDriver::EditorDriver(const std::string& home, Vec2 window)
    : state_(std::make_unique<State>(home, window)) {
  ui::kit().recording = true;
  state_->shell.start({});
  frames(3);
}

EditorDriver::~EditorDriver() = default;

Editor& EditorDriver::editor() {
  return state_->shell.editor();
}

Shell& EditorDriver::shell() {
  return state_->shell;
}

Document& EditorDriver::document() {
  if (editor().document() == nullptr) throw std::runtime_error("no level is open");
  return *editor().document();
}

const TempFolder& EditorDriver::folder() const {
  return state_->folder;
}

Document& EditorDriver::open(const Level& level, std::string_view name) {
  open_any_file(editor(), folder().write(name, write_level(level)));
  frames(3);
  return document();
}

void EditorDriver::frames(int count) {
  for (int i = 0; i < count; ++i) {
    state_->frame();
  }
}

int EditorDriver::idle(double seconds) {
  int drawn = 0;
  for (const double end = state_->host.time + seconds; state_->host.time < end;) {
    if (const double wait = shell().rest(); wait > 0) {
      state_->host.time += wait;
    } else {
      frames();
      ++drawn;
    }
  }
  return drawn;
}

void EditorDriver::wait_until(const std::function<bool()>& condition) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(1);
  while (!condition()) {
    if (std::chrono::steady_clock::now() > deadline) throw std::runtime_error("waited in vain");
    frames();
    std::this_thread::sleep_for(std::chrono::microseconds(200));
  }
}

bool EditorDriver::wants_frame() {
  return shell().rest() == 0;
}

bool EditorDriver::has(std::string_view widget) const {
  return ui::find_widget(ui::kit().widgets, widget) != nullptr;
}

Rect EditorDriver::rect_of(std::string_view widget) {
  for (int attempt = 0; attempt < 4; ++attempt) {
    const ui::DrawnWidget* found = ui::find_widget(ui::kit().widgets, widget);
    if (found != nullptr && found->clip.contains(found->area.center())) return found->area;
    if (found != nullptr) ui::scroll_to(*found);
    frames(2);
  }

  std::string message =
      in_quotes(widget) + (has(widget) ? " is out of sight" : " is missing") + " among:";
  for (const std::string& name : widgets()) {
    message += "\n  " + name;
  }
  throw std::runtime_error(message);
}

std::vector<std::string> EditorDriver::widgets() const {
  std::vector<std::string> names;
  for (const ui::DrawnWidget& widget : ui::kit().widgets) {
    names.push_back(widget.name);
  }
  return names;
}

bool EditorDriver::shows(std::string_view text) const {
  return std::ranges::any_of(
      ui::kit().texts, [&](const std::string& it) { return it.find(text) != std::string::npos; });
}

bool EditorDriver::logged(std::string_view text) const {
  return std::ranges::any_of(state_->shell.editor().messages.all(), [&](const auto& it) {
    return it.text.find(text) != std::string::npos;
  });
}

void EditorDriver::click(std::string_view widget) {
  click_at(rect_of(widget).center());
}

void EditorDriver::right_click(std::string_view widget) {
  click_at(rect_of(widget).center(), 1);
}

void EditorDriver::double_click(std::string_view widget) {
  move_to(rect_of(widget).center());
  state_->host.time += 0.4;
  for (const bool down : {true, false, true, false}) {
    state_->button(0, down);
  }
  state_->settle();
}

void EditorDriver::fill(std::string_view widget, std::string_view text) {
  click(widget);
  press("Ctrl+A");
  if (text.empty()) press("Backspace");
  type(text);
  press("Enter");
}

void EditorDriver::type(std::string_view text) {
  for (const char32_t character : code_points(text)) {
    state_->send(InputEvent::Kind::text, [&](InputEvent& event) { event.character = character; });
  }
  state_->settle(1);
}

void EditorDriver::strike(std::string_view keys) {
  for (const char key : keys) {
    const Shortcut shortcut = known_shortcut(std::string(1, key));
    state_->key(shortcut, true);
    state_->send(InputEvent::Kind::text,
                 [&](InputEvent& event) { event.character = shortcut.character; });
    state_->key(shortcut, false);
  }
  state_->settle();
}

void EditorDriver::within_one_frame(const std::function<void()>& actions) {
  state_->frames_held = true;
  actions();
  state_->frames_held = false;

  while (!editor().input.empty()) {
    state_->host.time += 1;
    frames();
  }
  frames(4);
}

void EditorDriver::press(std::string_view shortcut) {
  state_->key(known_shortcut(shortcut), true);
  state_->key(known_shortcut(shortcut), false);
  state_->settle();
}

void EditorDriver::hold(std::string_view key, bool down) {
  if (key == "Shift") state_->now.shift = down;
  if (key == "Ctrl") state_->now.ctrl = down;
  if (key == "Alt") state_->now.alt = down;
  state_->key(known_shortcut(key), down);
  state_->settle(0);
}

void EditorDriver::run(std::string_view command) {
  if (editor().commands.find(command) == nullptr)
    throw std::runtime_error("no such command: " + std::string(command));
  editor().commands.run(command);
  state_->settle(4);
}

void EditorDriver::drop(const std::string& path) {
  state_->send(InputEvent::Kind::drop, [&](InputEvent& event) { event.paths = {path}; });
  state_->settle();
}

void EditorDriver::move_to(Vec2 point) {
  // ImGui knows only whole pixels.
  state_->now.at = {std::round(point.x), std::round(point.y)};
  state_->send(InputEvent::Kind::pointer, [](InputEvent&) {});
  state_->settle(1);
}

void EditorDriver::button(bool down, int button) {
  // Two clicks of a test are never a double click.
  if (down && ImGui::GetTime() - ImGui::GetIO().MouseClickedTime[button] < 0.4)
    state_->host.time += 0.4;
  state_->button(button, down);
  state_->settle(down ? 0 : 3);
}

void EditorDriver::scroll(double steps) {
  state_->send(InputEvent::Kind::wheel, [&](InputEvent& event) { event.wheel.y = steps; });
  state_->settle(1);
}

void EditorDriver::click_at(Vec2 point, int button) {
  move_to(point);
  this->button(true, button);
  this->button(false, button);
}

void EditorDriver::drag(Vec2 from, Vec2 to) {
  move_to(from);
  button(true);
  move_to(lerp(from, to, 0.5));
  move_to(to);
  button(false);
}

Vec2 EditorDriver::on_screen(Vec2 at) {
  return editor().workspace.view().to_screen(at);
}

std::string& EditorDriver::clipboard() {
  return state_->host.copied;
}

bool EditorDriver::close_window() {
  run("file.quit");
  return closed();
}

bool EditorDriver::closed() const {
  return state_->shell.editor().workspace.has_quit();
}

}  // namespace kasuri::testing
