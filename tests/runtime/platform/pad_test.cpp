#include "runtime/platform/pad_reading.hpp"
#include "runtime/platform/pad_table.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"

namespace kasuri {
namespace {

std::vector<unsigned char> one_down(std::size_t count, std::size_t down) {
  std::vector<unsigned char> buttons(count);
  buttons.at(down) = 1;
  return buttons;
}

TEST_CASE("an unknown pad's hat follows its buttons as up, right, down and left") {
  const std::size_t own = GENERATE(4U, 10U, 12U, 15U, 40U);
  const auto read = [own](std::size_t way) {
    return unmapped_pad({}, one_down(own + 4, own + way), 1).buttons;
  };

  CHECK(read(0) == pad_buttons({pad_button::up}));
  CHECK(read(1) == pad_buttons({pad_button::right}));
  CHECK(read(2) == pad_buttons({pad_button::down}));
  CHECK(read(3) == pad_buttons({pad_button::left}));
}

TEST_CASE("buttons 12 to 15 are a direction pad only in the browser's standard layout") {
  CHECK(browser_pad({}, one_down(17, 13), true).buttons == pad_buttons({pad_button::down}));

  for (const Gamepad& pad :
       {browser_pad({}, one_down(17, 13), false), unmapped_pad({}, one_down(21, 13), 1)}) {
    CHECK_FALSE(pad.layout_is_known);
    CHECK(pad.buttons == pad_buttons({pad_button::first_extra + 1}));
  }
  CHECK(pad_button_name(pad_button::first_extra + 1, false) == "Button 14");
}

TEST_CASE("a device that rests off centre leans nowhere, and leaves another to steer") {
  const Gamepad resting{.stick = GENERATE(Vec2{-1, -1}, Vec2{0.3, 0}, Vec2{0.2, 0.2}, Vec2{0, 1}),
                        .layout_is_known = GENERATE(false, true)};
  PadMerger merger;
  for (int frame = 0; frame < 60; ++frame) {
    REQUIRE(merger.merge({{"odd", resting}, {"pad", {}}}).stick == Vec2{});
  }

  CHECK(merger.merge({{"odd", resting}, {"pad", {{1, 0}}}}).stick == Vec2{1, 0});
}

TEST_CASE("a stick that was held as it was plugged in works once it has been let go") {
  PadMerger merger;
  merger.merge({{"pad", {{1, 0}}}});
  for (int frame = 0; frame < 15; ++frame) {
    merger.merge({{"pad", {}}});
  }

  CHECK(merger.merge({{"pad", {{1, 0}}}}).stick == Vec2{1, 0});
  CHECK(merger.merge({}).stick == Vec2{});
}

TEST_CASE("a switch that is on as a joystick appears is no press") {
  const Gamepad on{.buttons = pad_buttons({0}), .layout_is_known = false};
  PadMerger merger;
  CHECK(merger.merge({{"panel", on}}).buttons.none());

  merger.merge({{"panel", {.layout_is_known = false}}});
  CHECK(merger.merge({{"panel", on}}) == on);
}

TEST_CASE("tables of pads are read from each folder in turn, with or without a byte order mark") {
  testing::TempFolder home;
  home.write("game/gamecontrollerdb.txt", "\xEF\xBB\xBFone");
  home.write("user/gamecontrollerdb.txt", "two");

  CHECK(user_pad_table({home / "game", home / "user"}).starts_with("one\ntwo\n"));
}

TEST_CASE("a pad with newer firmware than a table knows gets the line of an older one") {
  const std::string product = "050000005e040000130b0000";
  const std::string table = product + "07050000,Old,a:b0\n" + product + "11050000,New,a:b1\n";

  CHECK(pad_table_line(table, product + "07050000") == product + "07050000,Old,a:b0");
  CHECK(pad_table_line(table, product + "22050000") == product + "22050000,New,a:b1");
  CHECK(pad_table_line(table, "030000005e040000130b000011050000").empty());
}

}  // namespace
}  // namespace kasuri
