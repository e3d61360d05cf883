#pragma once

#include "../tuning/tuning_level.hpp"
#include "shared/check/validate.hpp"
#include "shared/level/settings.hpp"
#include "tests/editor/ui/harness/editor_driver.hpp"
#include "tests/support/catch.hpp"

namespace kasuri::testing {

/// The editor at its smallest, with a level open and some objects selected.
struct PanelBench : EditorDriver {
  explicit PanelBench(std::vector<std::size_t> selected = {}, const Level& start = tuning_level())
      : EditorDriver({}, {1280, 720}) {
    open(start);
    select(std::move(selected));
  }

  void select(std::vector<std::size_t> indices) {
    document().select(Selection(std::move(indices)));
    frames(3);
  }

  const Level& level() { return document().level(); }
  Parts parts(std::size_t index) { return document().layout().parts(index); }
  Value at(std::string_view place) { return value_at(level(), pointer(place)).value_or(Value()); }
  std::size_t steps() { return document().history_position(); }

  /// Problems come from another thread, and move what is below them.
  void await_check() {
    frames();
    wait_until([this] { return !editor().workspace.current()->check.busy(); });
    frames(2);
  }

  void click(std::string_view widget) {
    await_check();
    EditorDriver::click(widget);
  }

  void fill(std::string_view widget, std::string_view text) {
    await_check();
    EditorDriver::fill(widget, text);
  }

  void choose(std::string_view list, std::string_view choice) {
    click(list);
    click(choice);
  }

  void drag_by(std::string_view widget, double pixels) {
    const Vec2 from = rect_of(widget).center();
    drag(from, from + Vec2{pixels, 0});
  }
};

}  // namespace kasuri::testing
