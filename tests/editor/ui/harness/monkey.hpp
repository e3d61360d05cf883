#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "editor/ui/kit/kit.hpp"
#include "tests/editor/ui/harness/editor_driver.hpp"
#include "tests/support/dice.hpp"

namespace kasuri::testing {

/// Works the editor at random, on sound levels in a folder of its own. It types nothing that a
/// field should let through as an error, and never chooses where the editor writes.
class Monkey {
 public:
  /// Batches of bots take long, and when they end depends on the machine.
  enum class Bots : std::uint8_t { left_alone, run };

  /// The seed also says where it starts: on the canvas, on the workbench or in the lab.
  Monkey(std::uint64_t seed, Bots bots);

  /// Chooses what to do next, and says what that is.
  std::string choose();
  void act();

  /// The first error in any open level, or nothing.
  std::string fault();

 private:
  template <class Items>
  const auto& one_of(const Items& items) {
    return items[static_cast<std::size_t>(dice_.whole(0, static_cast<int>(items.size()) - 1))];
  }

  bool chance(int percent) { return dice_.whole(1, 100) <= percent; }
  bool is_off_limits(std::string_view name) const;
  void plan(std::string words, std::function<void()> action);
  Level any_level();
  Vec2 any_point();
  std::vector<ui::DrawnWidget> reachable_widgets();

  void plan_command();
  void plan_widget();
  void plan_pointer();
  void plan_key();
  void plan_upset();
  void plan_browsing();
  void use_widget(const ui::DrawnWidget& widget, int how, const std::string& text);

  Dice dice_;
  Bots bots_;
  EditorDriver ui_;
  std::vector<std::string> files_;
  std::string words_;
  std::function<void()> action_;
};

}  // namespace kasuri::testing
