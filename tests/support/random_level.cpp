#include "tests/support/random_level.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>
#include <vector>

#include "shared/format/level_file.hpp"
#include "shared/level/parts.hpp"

namespace kasuri::testing {

namespace {

/// Splits at each | that is in no inner blank.
std::vector<std::string_view> choices_of(std::string_view blank) {
  std::vector<std::string_view> choices;
  std::size_t first = 0;
  int depth = 0;
  for (std::size_t i = 0; i < blank.size(); ++i) {
    depth += blank[i] == '<' ? 1 : blank[i] == '>' ? -1 : 0;
    if (blank[i] != '|' || depth != 0) continue;
    choices.push_back(blank.substr(first, i - first));
    first = i + 1;
  }
  choices.push_back(blank.substr(first));
  return choices;
}

std::string fill_one_blank(Dice& dice, std::string_view blank) {
  const std::size_t sign = blank.find_first_not_of("-0123456789");
  const std::string_view rest = sign == 0 || sign == std::string::npos ? "" : blank.substr(sign);
  const auto number = [](std::string_view text) { return std::stoi(std::string(text)); };

  if (rest.starts_with('%')) {
    return dice.whole(0, 99) < number(blank) ? filled_in(dice, rest.substr(1)) : "";
  }
  if (rest.starts_with('#'))
    return std::to_string(dice.whole(number(blank), number(rest.substr(1))));
  if (rest.starts_with(".."))
    return fmt::format("{}", dice.whole(4 * number(blank), 4 * number(rest.substr(2))) / 4.0);

  const std::vector<std::string_view> choices = choices_of(blank);
  const int chosen = dice.whole(0, static_cast<int>(choices.size()) - 1);
  return filled_in(dice, choices[static_cast<std::size_t>(chosen)]);
}

// The parts, each as members that follow another. A larger number makes a part more common.

std::string body_keys() {
  const std::string box =
      "{<'radius': <2..14>|'box': [<4..60>, <4..24>]> <25%, 'offset': [<-9..9>, <-9..9>]>"
      "<15%, 'vulnerability': <0|0.5|2>>}";
  return ", 'size': [<6#60>, <6#30>] <60%, 'hitboxes': [" + box + "<30%, " + box +
         ">]> <25%, 'flip': '<x|y|xy>'> <15%, 'scale': <0.5|1.5|2>> <10%, 'rotation': <-90..90>>"
         "<10%, 'face': true> <30%, 'damage': <0|0.1|0.5|2>> <60%, 'score': <1#500>>";
}

std::string movement_keys(int often) {
  const std::string point =
      "{'to': [<-150..150>, <-150..150>] <30%, 'via': [<-90..90>, <-90..90>]> <20%, 'wait': <1#30>>"
      "<20%, 'speed': <1..6>>}";
  const std::string edge = "'<remove|bounce|bounce|clamp|wrap|ignore>'";
  return fmt::format(
      "<70%, 'velocity': [<-4..4>, <-4..4>]>"
      "<{0}%, 'path': {{'speed': <1..5>, 'end': '<stop|leave|loop|reverse>',"
      "  'points': [{1}<60%, {1}>] <20%, 'loop_from': 1>}}>"
      "<{0}%, 'sine': {{'amplitude': <-50..50>, 'period': <8#120>, 'phase': <0#360>,"
      "  'axis': '<across|x|y>'}}>"
      "<{0}%, 'homing': {{'turn': <0..8> <50%, 'speed': <1..4>> <40%, 'ticks': <5#90>>"
      "  <40%, 'target': '<enemy|ball|block>'>}}>"
      "<65%, 'edge': <{2}|{2}|{{'left': {2}, 'right': {2}, 'top': {2}, 'bottom': {2}}}>>",
      often, point, edge);
}

std::string weapon_of(const std::string& bullet) {
  return "{'bullet': '" + bullet +
         "' <25%, 'offset': [<-20..20>, <-20..20>]> <30%, 'delay': <0#40>>"
         "<20%, 'target': '<enemy|ship|ball>'>"
         "<, 'pattern': '<several|turning>.xml', 'rank': <0..1>, 'loop': <true|false>"
         "  <40%, 'turn': <-180#180>>|" +
         [](const std::string& timed) {
           return timed + "|" + timed + "|" + timed;
         }(", 'every': <8#60>, 'speed': <1..9>, 'aim': '<fixed|target|heading>'"
           "<60%, 'angle': <-180..180>> <40%, 'count': <2#5>, 'spread': <20|90|360>>"
           "<20%, 'spin': <-30..30>> <20%, 'times': <1#4>> <12%, 'trigger': 'end'>"
           "<25%, 'burst': <2#3>, 'burst_every': <0#5>, 'speed_step': <-1..1>>"
           "<20%, 'acceleration': <-0.1|0.05> <60%, 'final_speed': <0..8>>>"
           "<15%, 'curve': <-3..3>> <20%, 'jitter': <1..20>, 'speed_jitter': <0..1>>") +
         ">}";
}

std::string ending_keys() {
  const std::string drop =
      "{'type': '<gift|charm|gift|crumb>', 'chance': <0.5|1> <30%, 'offset': [<-30..30>, "
      "<-30..30>]>"
      "<20%, 'if_free': true>}";
  return "<12%, 'lifetime': <20#200>> <15%, 'heal': {'every': <5#60>, 'amount': <0.5|1>}>"
         "<20%, 'explode': {'radius': <20..90>, 'damage': <0.5|1|3>, 'delay': <0#12>"
         "  <50%, 'hurts': ['<ship|ball|enemy>', 'block']>}>"
         "<60%, 'drops': [" +
         drop + "<50%, " + drop + ">], 'drop_mode': '<each|one>'>";
}

std::string phase_keys() {
  const std::string phase =
      "{<'after': <10#90>|'health': <1..4>|'health': <1..4>, 'after': <20#90>>"
      "<40%, 'clears': ['<enemy_bullet|pickup|option>']>, 'set': {'score': <1#99>" +
      ("<60%" + movement_keys(30) + ">") + "<15%, 'label': 'B', 'size': [<8#50>, <8#50>]>" +
      "<50%, 'weapons': [" + weapon_of("orb") + "]> <10%, 'lifetime': <20#90>>}}";
  return "<35%, 'phases': [" + phase + "<50%, " + phase + ">]>";
}

std::string option_keys(int often, const std::string& type) {
  const std::string option = "{'type': '" + type +
                             "', 'offset': [<-40..40>, <-40..40>], 'follow': <0.1|0.3|1>"
                             "<40%, 'focus_offset': [<-9..9>, <-20..0>]>}";
  return fmt::format("<{}%, 'options': [{}<50%, {}>]>", often, option, option);
}

std::string gift_keys() {
  const std::string gift =
      "{'power': <'life'|'health', 'amount': <-2..3>|'width', 'amount': <0.5|1.5|2>|'sticky'"
      "|'multiply', 'amount': <1#3>|'speed', 'amount': <0.5|1.5>|'pierce', 'amount': <1..2>"
      "|'weapon', 'weapons': [" +
      weapon_of("shot") + "]> <60%, 'ticks': <10#150>> <30%, 'to': '<bar|ship|ball|enemy>'>}";
  return ", 'gives': [" + gift + "<70%, " + gift + ">]";
}

std::string all_types() {
  const std::string anchor = "<15%, 'anchor': '<field|view>'>";
  const std::string control =
      ", 'control': {'speed': <2..7> <30%, 'autofire': true> <30%, 'focus_speed': <0..3>>"
      "<30%, 'pointer_speed': <0..30>>";
  const std::string respawn = ", 'respawn': {'delay': <0#40>, 'grace': <0#60>}";
  const std::string zone = "{'weight': <1..4>, 'bounce': '<reflect|reverse|aim>'}";
  const std::string entry =
      "<25%, 'enter': {<'tick': <0#120>|'scroll': <0..60>>}>"
      "<25%, 'wave': {'count': <2#4>, 'every': <0#30>, 'step': [<-30..30>, <-30..30>]}>";
  const auto type = [](const char* name, const char* category, const std::string& keys) {
    return fmt::format("'{}': {{'category': '{}'{}}}", name, category, keys);
  };

  const std::vector<std::string> types{
      type("ship", "ship",
           ", 'size': [20, 20], 'hitboxes': [{'radius': <2..8>}, {'radius': 24, 'category': "
           "'graze'}], 'health': <1#4> <30%, 'flip': '<x|y>'> <, 'edge': '<clamp|clamp|wrap>'|" +
               movement_keys(15) + ">" + control + "}, 'weapons': [" + weapon_of("shot") + "]" +
               respawn + option_keys(40, "pod") + anchor),
      type("bar", "bar",
           ", 'size': [<50#140>, 12], 'hitboxes': [{'box': [<50#140>, 12] <20%, 'offset': "
           "[<-9..9>, 0]>}] <, 'edge': '<clamp|clamp|bounce|wrap>'|" +
               movement_keys(15) + "><80%" + control + ", 'axes': '<x|x|xy|y>'}> <85%, 'zones': [" +
               zone + "<60%, " + zone + ", " + zone + ">]> <15%, 'flip': 'x'>" + respawn + anchor),
      type("ball", "ball",
           ", 'size': [10, 10] <25%, 'hitboxes': [{'box': [<6..12>, <6..12>]}]>"
           "<, 'edge': 'bounce', 'velocity': [<-7..7>, <-7..7>]|, 'velocity': [<-5..5>, <-9..-1>], "
           "'edge': {'left': 'bounce', 'right': 'bounce', 'top': 'bounce'}|" +
               movement_keys(25) +
               "><50%, 'serve': {'speed': <2..9>, 'angle': <-50..50> <70%, 'after': <0#40>>"
               "<30%, 'on': '<bar|ship|block>'>}> <30%, 'speed_up': {'by': <0..1>, 'limit': "
               "<5..14>}> <30%, 'loop_guard': {'min_angle': <0..40>, 'bounces': <1#6>}>" +
               respawn + anchor),
      type("brick", "block",
           body_keys() + ", 'health': <1..3> <20%, 'scatter': <1..40>> <15%, 'armored': true>" +
               "<20%" + movement_keys(20) + ">" + ending_keys() + anchor),
      type("steel", "block",
           body_keys() + ", 'invulnerable': true, 'required': false <30%" + movement_keys(30) +
               ">" + anchor),
      type("drone", "enemy",
           body_keys() + ", 'health': <1..6>" + movement_keys(30) + "<70%, 'weapons': [" +
               weapon_of("orb") + "<20%, " + weapon_of("seed") + ">]>" + ending_keys() +
               phase_keys() + option_keys(20, "turret") + entry + anchor),
      type("boss", "enemy",
           body_keys() + ", 'health': <4..12>" + movement_keys(40) + ", 'weapons': [" +
               weapon_of("<orb|seed|ball>") + "]" + ending_keys() + phase_keys() +
               option_keys(40, "turret") + anchor),
      type("pod", "option", ", 'weapons': [" + weapon_of("shot") + "] <30%, 'edge': 'clamp'>"),
      type("turret", "<option|enemy>",
           body_keys() + ", 'weapons': [" + weapon_of("orb") + "] <20%, 'edge': '<bounce|wrap>'>"),
      type("shot", "ship_bullet", body_keys() + "<25%" + movement_keys(20) + ", 'lifetime': 70>"),
      type("orb", "enemy_bullet",
           ", 'size': [8, 8] <25%" + movement_keys(20) + ", 'lifetime': 70>" + anchor),
      type("seed", "enemy_bullet",
           ", 'lifetime': <10#50>, 'weapons': [{'bullet': 'orb', 'trigger': 'end', 'count': <1#5>, "
           "'spread': 360, 'aim': '<heading|target>'}]"),
      type("crumb", "block", ", 'size': [14, 14], 'hitboxes': [{'box': [14, 14]}]"),
      type("gift", "pickup", ", 'size': [60, 60] <70%, 'velocity': [0, <1..4>]>" + gift_keys()),
      type("charm", "pickup",
           ", 'score': 7, 'homing': {'turn': 30, 'speed': <3..8>}" + gift_keys())};

  std::string text;
  for (const std::string& one : types) {
    text += (text.empty() ? "" : ", ") + one;
  }
  return text;
}

std::string all_rows() {
  const auto row = [](const char* who, const char* hits, const char* effect) {
    return fmt::format(
        "{{'who': '{}', 'hits': [{}], 'effect': '{}' <25%, 'detect': '<overlap|overlap|center>'>"
        "<15%, 'take': 'first'>}}",
        who, hits, effect);
  };
  return row("ball", "'block' <40%, 'enemy'>", "<break|break|break|bounce>") + ", " +
         row("ball", "'bar' <20%, 'ship'> <20%, 'ball'>", "bounce") + ", " +
         row("ship", "'pickup'", "collect") + "<80%, " + row("bar", "'pickup'", "collect") +
         "><90%, " + row("enemy", "'ship_bullet' <20%, 'option'>", "damage") + "><80%, " +
         row("ship", "'enemy_bullet' <50%, 'enemy'> <20%, 'block'>", "damage") + "><60%, " +
         row("graze", "'enemy_bullet' <30%, 'enemy'>", "graze") + "><40%, " +
         row("ship_bullet", "'block'", "<damage|break|notify>") + "><30%, " +
         row("<enemy|enemy_bullet|option>", "'<enemy|block|bar>'", "<notify|bounce|damage>") + ">";
}

}  // namespace

std::string filled_in(Dice& dice, std::string_view text) {
  std::string out;
  std::size_t opened = 0;
  int depth = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '<') {
      if (depth++ == 0) opened = i + 1;
    } else if (text[i] == '>') {
      if (--depth == 0) out += fill_one_blank(dice, text.substr(opened, i - opened));
    } else if (depth == 0) {
      out += text[i];
    }
  }
  return out;
}

Level level_from_blanks(Dice& dice, std::string_view text) {
  std::string json = filled_in(dice, text);
  std::replace(json.begin(), json.end(), '\'', '"');
  auto file = parse_level(json, "random");
  if (!file) throw std::runtime_error(describe(file.error()) + "\n" + json);
  return std::move(file->level);
}

Level random_level(std::uint64_t seed) {
  Dice dice(seed);

  // The view starts on the square at `corner`.
  const char* const scrolls[] = {
      "[320, 320]",
      "[320, 320]",
      "[320, 900], 'view': [320, 320], 'scroll': {'direction': 'down', 'speed': <0.25|1|1.7>}",
      "[900, 320], 'view': [320, 320], 'scroll': {'direction': 'right', 'speed': <0.25|1|1.7>}",
      "[320, 900], 'view': [320, 320], 'scroll': {'direction': 'up', 'speed': <0.25|1|1.7>}",
      "[900, 320], 'view': [320, 320], 'scroll': {'direction': 'left', 'speed': <0.25|1|1.7>}"};
  const int scroll = dice.whole(0, 5);
  const int left = scroll == 5 ? 580 : 0;
  const int top = scroll == 4 ? 580 : 0;

  std::string objects;
  int count = 0;
  const auto place = [&](const char* type, int most, int from_y, int to_y) {
    for (int i = dice.whole(1, most); i > 0; --i) {
      objects += fmt::format(
          "{}{{'id': 'o{}', 'type': '{}', 'at': [<{}..{}>, <{}..{}>]"
          "<12%, 'velocity': [<-3..3>, <-3..3>]> <8%, 'health': <1..5>> <8%, 'scale': 1.25>}}",
          count == 0 ? "" : ", ", count, type, left + 10, left + 310, top + from_y, top + to_y);
      ++count;
    }
  };
  place("ship", 1, 180, 300);
  place("bar", 2, 270, 305);
  place("ball", 3, 150, 260);
  place("brick", 12, 20, 160);
  place("steel", 3, -60, 200);
  place("drone", 4, -80, 150);
  place("boss", 1, 20, 120);
  place("gift", 2, 100, 300);
  place("charm", 2, 0, 200);

  return level_from_blanks(
      dice, std::string("{'format': 1, 'field': {'size': ") + scrolls[scroll] +
                "}, 'lives': <3#9> <60%, 'lose': {'lost': ['<ship|ball>' <30%, 'bar'>]}>"
                "<50%, 'win': {<'clear': ['<enemy|block>']|'survive': <200#400>>}>, 'types': {" +
                all_types() + "}, 'collisions': [" + all_rows() + "], 'objects': [" + objects +
                "]}");
}

std::string any_hitbox(int reach) {
  return fmt::format(
      "{{<'radius': <2..{1}>|'box': [<2..{0}>, <2..{1}>] <70%, 'angle': <-90..90>>"
      "|'capsule': [[<-{0}..-1>, <-{1}..{1}>], [<1..{0}>, <-{1}..{1}>]], 'radius': <1..3>"
      "|'polygon': [[<2..{0}>, 0], [<1..{1}>, <1..{1}>], [0, <2..{0}>], [<-{0}..-2>, <0..1>],"
      "  [<-{1}..-1>, <-{1}..-1>], [0, <-{0}..-2>]]> <20%, 'name': 'part'> <10%, 'upright': "
      "true>}}",
      reach, std::max(reach / 2, 2));
}

namespace {

/// Its one type, "keys", has shapes that reach about so far, and may spin and have clips.
Level level_of_shaped_keys(Dice& dice, int reach) {
  const std::string hitboxes =
      "'hitboxes': [" + any_hitbox(reach) + "<25%, " + any_hitbox(reach) + ">]";
  const std::string clip = "{'frames': [{'ticks': <1#9>}, {'ticks': <1#9>, " + hitboxes +
                           "}<30%, {'hitboxes': []}>] <20%, 'loop': false> <20%, 'next': 'b'>}";
  return level_from_blanks(
      dice, "{'format': 2, 'types': {'keys': {'label': '' <70%, " + hitboxes +
                "> <25%, 'spin': <<-3..3>|<-40..40>>> <20%, 'rotation': <-40..40>>"
                "<15%, 'face': true, 'facing': '<auto|right>'> <25%, 'clips': {'a': " +
                clip + ", 'b': " + clip +
                "}, 'clip_for': {'<left|down|fire|hit|die>': 'b'}>}}, 'objects': []}");
}

}  // namespace

Level random_shaped_level(std::uint64_t seed) {
  Dice dice(mix(seed, 2));
  Level level = random_level(seed);
  level.root = level.root.with("format", level_format).with("rules", level_rules);
  for (const std::string& type : type_names(level)) {
    const int reach = type == "ball" || type == "orb" || type == "shot" ? 6
                      : type == "bar"                                   ? 60
                                                                        : 24;
    const Level keys = level_of_shaped_keys(dice, reach);
    const Place place = Place() / "types" / type;
    level =
        with_value(level, place, overridden(level.root["types"][type], keys.root["types"]["keys"]));
  }
  return level;
}

Input restless_input(std::uint64_t seed, int tick) {
  Dice dice(mix(seed, static_cast<std::uint64_t>(tick / 13)));
  Input input;
  input.x = static_cast<std::int8_t>(dice.whole(-Input::full, Input::full));
  input.y = static_cast<std::int8_t>(dice.whole(-Input::full, Input::full));
  input.fire = dice.whole(0, 9) < 6;
  input.focus = dice.whole(0, 9) < 2;
  input.pointing = dice.whole(0, 9) < 2;
  input.pointer_x = dice.whole(0, 320);
  input.pointer_y = dice.whole(0, 320);
  return input;
}

}  // namespace kasuri::testing
