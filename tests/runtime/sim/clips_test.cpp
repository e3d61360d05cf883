#include <fmt/core.h>

#include "tests/support/catch.hpp"
#include "trial_level.hpp"

namespace kasuri::testing {

namespace {

/// A "knight" at (200, 200) with these keys, whom a "bat" can hurt and be hurt by.
Layout knight_with(const std::string& keys) {
  Layout layout(fmt::format(
      "'format': 2, 'rules': 2, 'types': {{'knight': {{'category': 'knight', 'health': 9, {}}},"
      "'bat': {{'category': 'bat', 'size': [4, 4]}}, 'shot': {{'category': 'shot'}}}},"
      "'collisions': [{{'who': 'knight', 'hits': ['bat'], 'effect': 'damage'}}]",
      keys));
  layout.add("knight", "knight", {200, 200});
  return layout;
}

/// The clip and frame after each of some ticks: "a0 a1 ".
std::string frames_shown(Match& match, int ticks, Input input = {}) {
  std::string text;
  for (int i = 0; i < ticks; ++i) {
    const Body body = match.play(1, input)["knight"];
    const Parts& parts = match.stage.kinds[body.kind].parts;
    const FrameId frame = frame_of(parts, body);
    text += fmt::format("{}{} ", parts.clips.at(static_cast<std::size_t>(frame.clip)).first,
                        frame.frame);
  }
  return text;
}

std::string frames_shown(const std::string& keys, int ticks, Input input = {}) {
  Match match(knight_with(keys));
  return frames_shown(match, ticks, input);
}

constexpr const char* two_frames = "'frames': [{'ticks': 2}, {'ticks': 1}]";

std::string three_clips(const std::string& choices) {
  return fmt::format("'clips': {{'a': {{{0}}}, 'b': {{{0}}}, 'c': {{{0}}}}}, 'clip_for': {{{1}}}",
                     two_frames, choices);
}

}  // namespace

TEST_CASE("a clip loops, stops or goes on to another") {
  CHECK(frames_shown(fmt::format("'clips': {{'a': {{{}}}}}", two_frames), 6) ==
        "a0 a1 a0 a0 a1 a0 ");
  CHECK(frames_shown(fmt::format("'clips': {{'a': {{{}, 'loop': false}}}}", two_frames), 4) ==
        "a0 a1 a1 a1 ");
  CHECK(frames_shown(
            fmt::format("'clips': {{'a': {{{0}, 'next': 'b'}}, 'b': {{{0}}}}}", two_frames), 6) ==
        "a0 a1 b0 b0 b1 b0 ");
  CHECK(
      frames_shown(fmt::format("'clips': {{'a': {{{0}, 'next': 'b'}}, 'b': {{{0}, 'next': 'a'}}}}",
                               two_frames),
                   6) == "a0 a1 b0 b0 b1 a0 ");
}

TEST_CASE("a frame's hitboxes hold until the next frame that has some") {
  Match match(knight_with(
      "'hitboxes': [{'radius': 1}], 'clips': {'a': {'frames': [{'ticks': 2}, {'ticks': 1, "
      "'hitboxes': "
      "[{'radius': 2}, {'radius': 3}]}, {'ticks': 1}, {'ticks': 1, 'hitboxes': []}]}}"));
  std::string radii;
  for (int tick = 1; tick <= 5; ++tick) {
    for (const Collider& collider : colliders_of(match.stage, match.play(1)["knight"])) {
      radii += fmt::format("{}", collider.shape.radius);
    }
    radii += " ";
  }
  CHECK(radii == "1 23 23  1 ");
  CHECK(hitbox_place(match.stage.kinds[0].parts, 2).text() == "clips.a.frames[1].hitboxes[1]");
}

TEST_CASE("a sword hits on the tick that its frame shows, and shields its owner") {
  Match match(
      knight_with(
          "'control': {}, 'clips': {'stand': {'frames': [{}]}, 'swing': {'frames': [{'ticks': 3},"
          "{'ticks': 2, 'hitboxes': [{'name': 'sword', 'box': [30, 4], 'offset': [30, 0], "
          "'vulnerability': 0}]}]}},"
          "'clip_for': {'fire': 'swing'}")
          .add("bat", "bat", {240, 200}));
  CHECK(match.play(10).has("bat"));
  CHECK(match.play(1, {.fire = true}).play(2).has("bat"));
  CHECK_FALSE(match.play(1).has("bat"));
  CHECK(match["knight"].health == 9);

  const Told told = match.told(EventKind::damage).at(0);
  CHECK(hitbox_names(match.stage, told.event, &told.detail).first == "sword");
  CHECK(frames_shown(match, 2) == "swing1 stand0 ");
}

TEST_CASE("banking follows the way that it moves, as its art sees it") {
  const std::string keys = "'control': {}, " + three_clips("'left': 'b', 'right': 'c'");
  Match match(knight_with(keys));
  CHECK(frames_shown(match, 3, {.x = -Input::full}) == "b0 b0 b1 ");
  CHECK(frames_shown(match, 1, {.x = Input::full}) == "c0 ");
  CHECK(frames_shown(match, 1, {.y = Input::full}) == "a0 ");
  CHECK(frames_shown(keys + ", 'flip': 'x'", 1, {.x = Input::full}) == "b0 ");
}

TEST_CASE("steady fire does not hold the clip for firing on its first frame") {
  CHECK(frames_shown("'weapons': [{'bullet': 'shot', 'every': 1, 'times': 4}], " +
                         three_clips("'fire': 'b'"),
                     8) == "a0 b0 b0 b1 b0 b0 b1 a0 ");
}

TEST_CASE("being hit cuts firing short") {
  Match match(
      knight_with("'control': {'autofire': true}, " + three_clips("'fire': 'b', 'hit': 'c'"))
          .add("bat", "bat", {200, 200}));
  CHECK(frames_shown(match, 5) == "b0 c0 c0 c1 b0 ");
}

TEST_CASE("a phase that chooses another clip starts it") {
  CHECK(frames_shown(
            three_clips("") + ", 'phases': [{'after': 2, 'set': {'clip_for': {'idle': 'c'}}}]",
            4) == "a0 c0 c0 c1 ");
}

TEST_CASE("an edit in play keeps a clip at its moment") {
  const std::string keys = "'control': {}, " + three_clips("'fire': 'b'");
  Match match(knight_with(keys));
  match.play(5).play(1, {.fire = true});

  Match edited(knight_with(keys + ", 'spin': 1"));
  edited.world = carry_over(match.stage, edited.stage, match.world);
  CHECK(frames_shown(edited, 3) == "b0 b1 a0 ");

  Match bare(knight_with("'control': {}, " + three_clips("")));
  bare.world = carry_over(match.stage, bare.stage, match.world);
  CHECK(frames_shown(bare, 1) == "a0 ");
}

}  // namespace kasuri::testing
