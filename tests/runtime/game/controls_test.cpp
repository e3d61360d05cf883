#include "runtime/game/controls.hpp"

#include "tests/support/catch.hpp"

namespace kasuri {
namespace {

TEST_CASE("a press that ends within a frame still counts for one tick") {
  Controls controls;
  controls.key(keycode::space, true);
  controls.key(keycode::space, false);

  CHECK(controls.take().fire);
  CHECK_FALSE(controls.take().fire);
}

TEST_CASE("an action goes on while either of its keys is held") {
  Controls controls;
  controls.key(keycode::left, true);
  controls.key('A', true);
  controls.take();
  controls.key('A', false);

  CHECK(controls.take().x == -Input::full);
  controls.key(keycode::right, true);
  CHECK(controls.take().x == 0);
  controls.release_all();
  CHECK(controls.take() == Input{});
}

TEST_CASE("a stick gives speeds in between") {
  Controls controls;
  controls.gamepad({{0.5, -1}, pad_buttons({pad_button::right_bumper})});

  CHECK(controls.take() == Input{.x = 64, .y = -Input::full, .focus = true});
}

TEST_CASE("the pointer steers once it has clearly moved, until a key does") {
  Controls controls;
  controls.point({100, 100});
  controls.point({103, 100});
  CHECK_FALSE(controls.take().pointing);

  controls.point({140.4, 99.6});
  CHECK(controls.take() == Input{.pointing = true, .pointer_x = 140, .pointer_y = 100});

  controls.key(keycode::up, true);
  controls.key(keycode::up, false);
  CHECK_FALSE(controls.take().pointing);
  controls.point({142, 100});
  CHECK_FALSE(controls.take().pointing);
}

TEST_CASE("a stick that stays leant gives way to any other device, until it moves") {
  Controls controls;
  controls.gamepad({{0.3, 0}});
  CHECK(controls.take().x > 0);

  SECTION("the mouse") {
    controls.point({7, 9});
    controls.button(0, true);
    CHECK(controls.take().pointing);
  }
  SECTION("a finger") {
    controls.touch(true);
  }
  SECTION("a key") {
    controls.key(keycode::up, true);
  }
  controls.gamepad({{0.32, 0}});
  CHECK(controls.take().x == 0);

  controls.gamepad({{1, 0}});
  CHECK(controls.take().x == Input::full);
}

TEST_CASE("a gamepad's button that is bound anew leaves no action without one") {
  PadBindings bindings;
  bindings.bind(static_cast<std::size_t>(PlayAction::fire), pad_button::start);
  CHECK(bindings.of(PlayAction::fire) == pad_buttons({pad_button::start}));
  CHECK(bindings.buttons[PadBindings::pause] == pad_buttons({pad_button::a}));

  bindings.bind(static_cast<std::size_t>(PlayAction::fire), pad_button::x);
  CHECK(bindings.of(PlayAction::focus) ==
        pad_buttons({pad_button::left_bumper, pad_button::right_bumper}));
}

TEST_CASE("a click steers and fires at once") {
  Controls controls;
  controls.point({7, 9});
  controls.button(0, true);

  CHECK(controls.take() == Input{.fire = true, .pointing = true, .pointer_x = 7, .pointer_y = 9});
}

TEST_CASE("binding a key that is in use swaps the two, so that no action is left without") {
  KeyBindings bindings;
  bindings.bind(PlayAction::fire, keycode::left);

  CHECK(bindings.action_of(keycode::left) == PlayAction::fire);
  CHECK(bindings.action_of(keycode::space) == PlayAction::left);
}

TEST_CASE("keys have names") {
  CHECK(key_name('W') == "W");
  CHECK(key_name(keycode::left) == "Left");
  CHECK(key_name(keycode::f1 + 10) == "F11");
  CHECK(key_name(keycode::keypad_enter) == "Keypad Enter");
  CHECK(key_name(keycode::right_shift) == "Right Shift");
}

}  // namespace
}  // namespace kasuri
