#include <string>

#include "tests/support/random_level.hpp"

namespace kasuri::testing {

namespace {

std::string several(const std::string& blanks, int count) {
  std::string text = blanks;
  for (int i = 1; i < count; ++i) {
    text += "<70%," + blanks + ">";
  }
  return text;
}

}  // namespace

Level random_logic_level(std::uint64_t seed) {
  const std::string which =
      "{<'type': 'drone'|'type': 'boss'|'category': 'enemy'|'group': 'squad'|'id': 'boss'|'type': "
      "'ship'|>}";
  const std::string condition = "'<n % 2|m == 0|n != m|max(0, 0.5 - $rand)|lives - 2>'";
  const std::string weapon =
      "{'bullet': 'orb', 'every': <<9#40>|'10 + n'>, 'angle': <0#359>, 'count': <1|'1 + m % "
      "3'><30%, 'if': " +
      condition +
      "><30%, 'aim': 'target'><30%, 'beam': {'length': <50#300>, 'warn': <0#9>, 'ticks': <1#30>, "
      "'sweep': <-3..3>"
      "<50%, 'stops': ['enemy', 'ship']>}>}";
  const std::string joint =
      "'offset': [<-40#40>, <-40#40>]<30%, 'pivot': [0, 9]><30%, 'swing': {}><30%, 'aim': {}><30%, "
      "'trail': true>"
      "<30%, 'links': <2#4>><30%, 'shields': true><30%, 'outlives': true><20%, 'follow': 0.5>";
  const std::string when =
      "<'tick': <0#200>|'scroll': <0#200>|'every': <15#70>|'contact': {'who': "
      "'enemy'}|'destroyed': " +
      which +
      "|'collected': {}|'entered': {'type': '<drone|boss|ship>'}|'wiped': 'squad'|'phase': "
      "{}|'timeout': {}|'button': 'bomb'|"
      "'life_lost': {}|'counter': {'name': '<n|m|score>', '<reaches|every>': <2|300>}>";
  const std::string action =
      "{<'add': '<n|m|score>'|'set': 'm', 'to': '<0|n>'|'spawn': '<gem|orb|turret>'|'clear': "
      "'orb'<50%, "
      "'into': 'gem'>|'hurt': " +
      which + ", 'amount': <1|4|-1>|'protect': " + which + ", 'ticks': 20|'change': " + which +
      ", <'phase': '<one|two>'|'keys': {<'velocity': [1, 0]|'spin': 4|'health': 3|'weapons': [" +
      weapon +
      "]>}>|'scroll': <0|1|3>|'checkpoint': true|'checkpoint': <true|true|false>|'text': '{n}'>}";
  const std::string trigger = "{'when': {" + when + "}<30%, 'if': " + condition +
                              "><20%, 'times': 2><20%, 'after': <1#30>>, 'do': [" +
                              several(action, 2) + "]}";

  Dice dice(seed);
  return level_from_blanks(
      dice,
      "{'format': 2, 'rules': 2, 'lives': 9, 'lose': {'lost': ['ship']},"
      "'field': {'size': [300, 900], 'view': [300, 300], 'scroll': {'direction': 'down'}},"
      "'counters': {'n': {'max': 50}, 'm': {'start': <0#2>, 'checkpoint': '<keep|restore>'}}, "
      "'types': {"
      "'ship': {'category': 'ship', 'control': {}, 'edge': 'clamp', 'respawn': {'delay': 8, "
      "'grace': 15},"
      " 'weapons': [{'bullet': 'shot', 'every': 5}, {'bullet': 'shot', 'button': 'special', "
      "<'charge': 9|'cost': {'counter': 'n'}>, 'beam': {'stops': ['enemy']}}]"
      "<40%, 'options': [{'type': 'pod'}]><40%, 'children': [{'type': 'pod', " +
          joint +
          "}]>},"
          "'pod': {'category': 'pod', 'weapons': [{'bullet': 'shot'}]},"
          "'shot': {'category': 'shot', 'size': [6, 6]}, 'orb': {'category': 'orb', 'size': [6, "
          "6]},"
          "'gem': {'category': 'pickup', 'score': 50, 'velocity': [0, 2], 'homing': {'within': 60, "
          "'turn': 90}},"
          "'turret': {'category': 'enemy', 'hitboxes': [{'box': [8, 20]}], 'weapons': [" +
          weapon +
          "]},"
          "'drone': {'category': 'enemy', 'score': 100, 'drops': [{'type': 'gem', 'if': " +
          condition +
          "}]"
          "<30%, 'children': [{'type': 'turret', " +
          joint +
          "}]>},"
          "'boss': {'category': 'enemy', 'size': [40, 40], 'health': 6, 'anchor': 'view', "
          "'velocity': [2, 0], 'edge': '<bounce|wrap>',"
          " 'spin': <0|2>, 'children': [" +
          several("{'type': '<turret|drone>', " + joint + "}", 3) + "], 'weapons': [" + weapon +
          "], 'phases': [{'name': 'one', 'after': <20#90>, 'set': {'health': 9}}, {'name': 'two', "
          "'health': 3, 'clears': ['orb']}]}},"
          "'collisions': [{'who': 'shot', 'hits': ['enemy'], 'effect': 'damage'}, {'who': 'ship', "
          "'hits': ['enemy', 'orb'], 'effect': 'damage'},"
          " {'who': 'ship', 'hits': ['pickup'], 'effect': 'collect'}],"
          "'triggers': [" +
          several(trigger, 10) +
          "], 'objects': ["
          "{'id': 'ship', 'type': 'ship', 'at': [150, 260]}, {'id': 'boss', 'type': 'boss', 'at': "
          "[150, 80], 'enter': {'tick': <0#60>}},"
          "{'id': 'a', 'type': 'drone', 'at': [<20#280>, <100#400>], 'group': 'squad', 'wave': "
          "{'count': <1#4>}},"
          "{'id': 'b', 'type': 'drone', 'at': [<20#280>, <100#400>], 'group': 'squad', 'enter': "
          "{'if': " +
          condition + "}}]}");
}

}  // namespace kasuri::testing
