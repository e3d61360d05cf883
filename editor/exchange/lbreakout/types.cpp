#include "editor/exchange/lbreakout/types.hpp"

#include <span>

#include "editor/exchange/import/formats.hpp"
#include "shared/format/level_file.hpp"
#include "shared/level/parts.hpp"

namespace kasuri::lbreakout {
namespace {

// The field is what lies within LBreakout's walls.
constexpr std::string_view court_text = R"({
  "format": 2,
  "rules": 2,
  "field": {"size": [560, 460]},
  "lives": 6,
  "win": {"clear": ["block"]},
  "lose": {"lost": ["ball"]},
  "background": {"art": "grid", "color": "#0d1224"},
  "types": {
    "bar": {"category": "bar", "size": [84, 14], "hitboxes": [{"box": [84, 14]}], "edge": "clamp",
            "control": {"speed": 8, "axes": "x"},
            "zones": [{"weight": 1, "bounce": "aim", "angle": [-70, 70]}]},
    "ball": {"category": "ball", "size": [12, 12],
             "edge": {"left": "bounce", "right": "bounce", "top": "bounce", "bottom": "remove"},
             "serve": {"speed": 4.5, "after": 240}, "speed_up": {"by": 0.02, "limit": 7.5},
             "loop_guard": {"min_angle": 20}},
    "shot": {"category": "ship_bullet", "size": [6, 14]}
  },
  "collisions": [
    {"who": "ball", "hits": ["bar"], "effect": "bounce"},
    {"who": "ball", "hits": ["block"], "effect": "break"},
    {"who": "bar", "hits": ["pickup"], "effect": "collect"},
    {"who": "ship_bullet", "hits": ["block"], "effect": "damage", "take": "first"}
  ],
  "objects": [
    {"id": "bar", "type": "bar", "at": [280, 427]},
    {"id": "ball", "type": "ball", "at": [280, 414]}
  ]
})";

struct Piece {
  char32_t letter;
  std::string_view type;
  std::string_view keys;
};

constexpr std::string_view any_brick =
    R"({"category": "block", "size": [40, 20], "hitboxes": [{"box": [40, 20]}], "score": 100})";

// A blast of 25 px reaches the corners of the eight neighbours, 22.4 px away, and not the next row
// but one, at 30.
constexpr Piece brick_pieces[] = {
    {'d', "red", R"({"tint": "#ef5350"})"},
    {'e', "orange", R"({"tint": "#ff9a3c"})"},
    {'f', "yellow", R"({"tint": "#f7d648"})"},
    {'g', "green", R"({"tint": "#5ccb6a"})"},
    {'h', "blue", R"({"tint": "#4c8df6"})"},
    {'i', "violet", R"({"tint": "#a678f0"})"},
    {'j', "brown", R"({"tint": "#b9825a"})"},
    {'k', "white", R"({"tint": "#e6ebf2"})"},
    {'a', "hard_1", R"({"tint": "#b5c9e2"})"},
    {'b', "hard_2", R"({"tint": "#8aa5c8", "health": 2, "score": 200})"},
    {'c', "hard_3", R"({"tint": "#6782ab", "health": 3, "score": 300})"},
    {'v', "hard_4", R"({"tint": "#4b5f8a", "health": 4, "score": 400})"},
    {'x', "healing_1", R"({"tint": "#8fe8d5", "heal": {"every": 240}, "score": 200})"},
    {'y', "healing_2", R"({"tint": "#45c9b4", "health": 2, "heal": {"every": 240}, "score": 400})"},
    {'z', "healing_3", R"({"tint": "#1f9c90", "health": 3, "heal": {"every": 240}, "score": 600})"},
    {'E', "solid", R"({"art": "steel", "tint": "#5d6470", "invulnerable": true, "required": false,
                       "score": 0})"},
    {'#', "armored", R"({"art": "steel", "tint": "#c2a878", "armored": true, "required": false,
                         "score": 1000})"},
    {'@', "scattering", R"({"art": "steel", "tint": "#c77fc4", "armored": true, "required": false,
                            "scatter": 60, "score": 1000})"},
    {'*', "explosive", R"({"art": "bomb", "score": 200,
                           "explode": {"radius": 25, "damage": 4, "delay": 9}})"},
    {'!', "growing", R"({"tint": "#a5d627", "label": "+", "score": 200})"}};

constexpr std::string_view any_bonus =
    R"({"category": "pickup", "size": [34, 16], "hitboxes": [{"box": [34, 16]}],
        "velocity": [0, 1.5], "art": "capsule"})";

constexpr Piece bonus_pieces[] = {
    {'0', "score_200", R"({"score": 200, "tint": "#c9a45c", "label": "200"})"},
    {'1', "score_500", R"({"score": 500, "tint": "#c9a45c", "label": "500"})"},
    {'2', "score_1000", R"({"score": 1000, "tint": "#e3b341", "label": "1K"})"},
    {'3', "score_2000", R"({"score": 2000, "tint": "#e3b341", "label": "2K"})"},
    {'4', "score_5000", R"({"score": 5000, "tint": "#ffd24a", "label": "5K"})"},
    {'5', "score_10000", R"({"score": 10000, "tint": "#ffd24a", "label": "10K"})"},
    {'l', "life", R"({"tint": "#ff6b9a", "label": "1UP", "gives": [{"power": "life"}]})"},
    {'+', "longer_bar", R"({"tint": "#4c8df6", "label": "+",
                            "gives": [{"power": "width", "amount": 1.5}]})"},
    {'-', "shorter_bar", R"({"tint": "#ef5350", "label": "-",
                             "gives": [{"power": "width", "amount": 0.65}]})"},
    {'s', "sticky_bar", R"({"tint": "#5ccb6a", "label": "S",
                            "gives": [{"power": "sticky", "ticks": 1200}]})"},
    {'p', "gun", R"({"tint": "#ff9a3c", "label": "G", "gives": [{"power": "weapon", "ticks": 600,
                     "weapons": [{"bullet": "shot", "every": 20, "speed": 8}]}]})"},
    {'b', "extra_ball", R"({"tint": "#45c9b4", "label": "B", "gives": [{"power": "multiply"}]})"},
    {'>', "faster_ball", R"({"tint": "#ef5350", "label": ">",
                             "gives": [{"power": "speed", "amount": 1.4, "ticks": 1200}]})"},
    {'<', "slower_ball", R"({"tint": "#4c8df6", "label": "<",
                             "gives": [{"power": "speed", "amount": 0.65, "ticks": 1200}]})"},
    {'m', "piercing_ball", R"({"tint": "#a678f0", "label": "P",
                               "gives": [{"power": "pierce", "ticks": 300}]})"}};

constexpr Piece lost_bonuses[] = {
    {'f', "frozen bar"}, {'~', "ghost bar"},      {'g', "gold shower"},  {'*', "explosive ball"},
    {'W', "weak ball"},  {'c', "random bounces"}, {'w', "floor"},        {'d', "darkness"},
    {'j', "joker"},      {'}', "bonus magnet"},   {'{', "malus magnet"}, {'!', "cancel"},
    {'&', "more time"}};

std::string_view piece_named(std::span<const Piece> pieces, char32_t letter) {
  for (const Piece& piece : pieces) {
    if (piece.letter == letter) return piece.type;
  }
  return {};
}

}  // namespace

const Level& empty_level() {
  static const Level level = [] {
    Level court = *to_level(built_in_json(court_text), "built in");
    const auto add = [&](std::string_view shared, std::span<const Piece> pieces) {
      for (const Piece& piece : pieces) {
        court = with_value(court, Place() / "types" / piece.type,
                           overridden(built_in_json(shared), built_in_json(piece.keys)));
      }
    };
    add(any_brick, brick_pieces);
    add(any_bonus, bonus_pieces);
    return court;
  }();
  return level;
}

std::string_view brick_type(char32_t letter) {
  return piece_named(brick_pieces, letter);
}

std::string_view bonus_type(char32_t letter) {
  return piece_named(bonus_pieces, letter);
}

std::string_view lost_bonus_name(char32_t letter) {
  return piece_named(lost_bonuses, letter);
}

}  // namespace kasuri::lbreakout
