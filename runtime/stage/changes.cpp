#include "runtime/stage/changes.hpp"

namespace kasuri {

std::optional<Place> place_of_change(const Stage& stage, const Kind& kind, std::string_view key) {
  std::size_t phase = kind.phase;
  for (auto step = kind.history.rbegin(); step != kind.history.rend(); ++step) {
    if (*step == no_index) {
      if (kind.parts.phases[--phase].set.has(key)) return std::nullopt;
      continue;
    }

    for (std::size_t i = 0; i < stage.triggers.size(); ++i) {
      const std::vector<ActionLink>& links = stage.triggers[i].actions;
      for (std::size_t j = 0; j < links.size(); ++j) {
        if (links[j].change == *step && stage.settings.triggers[i].actions[j].keys.has(key))
          return links[j].place / "keys" / key;
      }
    }
  }
  return std::nullopt;
}

}  // namespace kasuri
