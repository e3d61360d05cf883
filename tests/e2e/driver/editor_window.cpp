#include "tests/e2e/driver/editor_window.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "shared/format/files.hpp"
#include "shared/format/json.hpp"

namespace kasuri::testing {
namespace {

const Value* reported_widget(const Value& report, std::string_view name) {
  const std::string ending = "/" + std::string(name);
  const Value* found = nullptr;
  for (const Value& widget : report["widgets"].items()) {
    if (widget["name"].text() == name || widget["name"].text().ends_with(ending)) found = &widget;
  }
  return found;
}

Vec2 on_pixel(Vec2 point) {
  return {std::round(point.x), std::round(point.y)};
}

}  // namespace

EditorWindow::EditorWindow(Desktop& desktop, const std::vector<std::string>& arguments)
    : desktop_(desktop),
      process_(desktop.start("kasuri-editor", arguments,
                             {"KASURI_UI_REPORT=" + folder_ / "report.json"})) {
  wait("the editor's first frames",
       [](const Value& report) { return report["frame"].number() >= 2; });
  focus();
}

void EditorWindow::focus() {
  desktop_.focus(*process_);
}

Value EditorWindow::report() {
  const Result<JsonFile> file =
      parse_json(read_file(folder_ / "report.json").value_or(""), "report");
  return file ? file->value : Value();
}

void EditorWindow::wait(std::string_view what, const std::function<bool(const Value&)>& condition) {
  wait_for(what, [&] {
    if (condition(report())) return true;
    if (!process_->running())
      throw std::runtime_error(fmt::format("the editor ended before {}", what));
    return false;
  });
}

bool EditorWindow::has(std::string_view widget) {
  return reported_widget(report(), widget) != nullptr;
}

bool EditorWindow::shows(std::string_view text) {
  const Value now = report();
  return std::ranges::any_of(now["texts"].items(), [&](const Value& it) {
    return it.text().find(text) != std::string::npos;
  });
}

void EditorWindow::wait_for_text(std::string_view text) {
  wait(text, [&](const Value&) { return shows(text); });
}

Rect EditorWindow::rect_of(std::string_view widget) {
  for (int turns = 0; turns < 60; ++turns) {
    Value found;
    wait(widget, [&](const Value& report) {
      if (const Value* it = reported_widget(report, widget)) found = *it;
      return !found.is_null();
    });

    const Rect area{*found["min"].pair(), *found["max"].pair()};
    const Rect clip{*found["clip_min"].pair(), *found["clip_max"].pair()};
    if (clip.contains(area.center())) return area;

    move_to({clip.min.x + 2, clip.center().y});
    act({"click", area.center().y < clip.min.y ? "4" : "5"}, 0);
  }
  throw std::runtime_error(fmt::format("{} cannot be scrolled to", widget));
}

Vec2 EditorWindow::on_screen(Vec2 at) {
  const Value now = report();
  return *now["origin"].pair() + at * now["zoom"].number();
}

void EditorWindow::act(std::vector<std::string> words, int releases) {
  const Value before = report();
  words.insert(words.begin(), "xdotool");
  desktop_.run(words);

  double taken_by = 0;
  wait_for("the editor to take " + words[1], [&] {
    const Value now = report();
    const bool taken = now["frame"].number() > before["frame"].number() && !now["queued"].flag() &&
                       now["releases"].number() >= before["releases"].number() + releases;
    if (taken && taken_by == 0) taken_by = now["frame"].number();
    return !process_->running() ||
           (taken && (now["idle"].flag() || now["frame"].number() >= taken_by + 3));
  });
}

void EditorWindow::move_to(Vec2 point) {
  const Vec2 pixel = on_pixel(point);
  desktop_.run(
      {"xdotool", "mousemove", fmt::format("{:.0f}", pixel.x), fmt::format("{:.0f}", pixel.y)});
  wait("the pointer to arrive",
       [&](const Value& report) { return report["pointer"].pair() == pixel; });
}

void EditorWindow::button(bool down) {
  act({down ? "mousedown" : "mouseup", "1"}, down ? 0 : 1);
  wait("the button", [&](const Value& report) { return report["pressed"].flag() == down; });
}

void EditorWindow::hold(const std::string& key, bool down) {
  act({down ? "keydown" : "keyup", key}, down ? 0 : 1);
}

void EditorWindow::click_at(Vec2 point, int button) {
  ++gestures_;
  const Vec2 pixel = on_pixel(point);
  act({"mousemove", fmt::format("{:.0f}", pixel.x), fmt::format("{:.0f}", pixel.y), "click",
       std::to_string(button)},
      1);
}

void EditorWindow::double_click_at(Vec2 point) {
  ++gestures_;
  move_to(point);
  act({"click", "--repeat", "2", "--delay", "1", "1"}, 2);
}

void EditorWindow::drop(const std::string& path, Vec2 point) {
  ++gestures_;
  move_to(point);
  desktop_.drop(path, point);
}

void EditorWindow::drag(Vec2 from, Vec2 to) {
  ++gestures_;

  // All at once, faster than any frame: none of it may be lost.
  const auto text = [](double number) { return fmt::format("{:.0f}", std::round(number)); };
  act({"mousemove", text(from.x), text(from.y), "mousedown", "1", "mousemove", text(to.x),
       text(to.y), "mouseup", "1"},
      1);
}

void EditorWindow::press(const std::string& keys) {
  ++gestures_;
  act({"key", keys}, 1 + static_cast<int>(std::ranges::count(keys, '+')));
}

void EditorWindow::enter(const std::string& text) {
  ++gestures_;
  act({"type", "--delay", "1", "--", text}, static_cast<int>(text.size()));
  press("Return");
}

}  // namespace kasuri::testing
