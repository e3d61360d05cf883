#include "editor/lab/logic_words.hpp"

#include <fmt/core.h>

#include <utility>

#include "shared/level/fields.hpp"
#include "shared/text/text.hpp"

namespace kasuri {
namespace {

/// "any drone of squad"
std::string chosen_text(const Which& which, const char* quantifier) {
  const std::string& noun = which.type.empty() ? which.category : which.type;
  std::string text = which.id.empty()
                         ? fmt::format("{} {}", quantifier, noun.empty() ? "object" : noun)
                         : "the object " + which.id;
  if (!which.group.empty()) text += " of " + which.group;
  if (!which.phase.empty()) text += " in " + in_quotes(which.phase);
  return text;
}

std::string crossing_text(const Threshold& crossing) {
  if (crossing.reaches)
    return fmt::format("{} reaches {}", crossing.name, counted_text(*crossing.reaches));
  if (crossing.falls_to)
    return fmt::format("{} falls to {}", crossing.name, counted_text(*crossing.falls_to));
  return fmt::format("{} passes another {}", crossing.name,
                     counted_text(crossing.every.value_or(0)));
}

std::string change_text(const Action& action, const std::string& whom) {
  std::vector<std::string> parts;
  if (!action.phase.empty()) parts.push_back("the phase " + in_quotes(action.phase));
  if (!action.clip.empty()) parts.push_back("the clip " + in_quotes(action.clip));
  for (const Member& member : action.keys.members()) {
    parts.push_back("new " + member.key);
  }

  std::string text = "gives " + whom;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    text += (i == 0 ? " " : i + 1 == parts.size() ? " and " : ", ") + parts[i];
  }
  return parts.empty() ? text + " nothing new" : text;
}

std::string finale_text(const char* verb, const Finale& finale) {
  const std::string delay = finale.after > 0 ? " after " + quantity_text(finale.after, "tick") : "";
  return fmt::format("{} the level{}", verb, delay);
}

}  // namespace

std::string trigger_name(const Stage& stage, std::size_t trigger) {
  const std::string& name = stage.settings.triggers[trigger].name;
  return name.empty() ? fmt::format("Trigger {}", trigger + 1) : name;
}

std::string phase_title(const Kind& kind) {
  const std::string_view name = kind.phase_name();
  return name.empty() ? fmt::format("Phase {}", kind.phase) : std::string(name);
}

std::string awaited_text(const When& when) {
  if (when.tick)
    return *when.tick == 0 ? "the level begins" : fmt::format("tick {} ends", *when.tick);
  if (when.scroll) return fmt::format("the view has travelled {} px", counted_text(*when.scroll));
  if (when.every)
    return *when.every == 1 ? "a tick ends"
                            : fmt::format("another {} ticks have passed", *when.every);
  if (when.wiped) return fmt::format("all of {} are gone", *when.wiped);
  if (when.button) return fmt::format("{} is pressed", choice_name(*when.button));
  if (when.counter) return crossing_text(*when.counter);
  if (const std::optional<WhichContact>& contact = when.contact) {
    return fmt::format("{} touches {}{}", contact->who.empty() ? "anything" : contact->who,
                       contact->hits.empty() ? "anything" : contact->hits,
                       contact->hitbox.empty() ? "" : " at " + in_quotes(contact->hitbox));
  }

  Which which = when.which() != nullptr ? *when.which() : Which();
  if (when.life_lost)
    return which == Which() ? "a life is lost" : "a life goes with " + chosen_text(which, "any");
  if (when.phase) {
    const std::string phase = std::exchange(which.phase, {});
    return chosen_text(which, "any") + " begins " + (phase.empty() ? "a phase" : in_quotes(phase));
  }
  return chosen_text(which, "any") + (when.destroyed   ? " is destroyed"
                                      : when.collected ? " is collected"
                                      : when.entered   ? " enters"
                                                       : " runs out of time");
}

std::string deed_text(const Action& action, const std::string& object) {
  if (action.add) {
    const std::optional<double> amount = parse_decimal(action.amount);
    return amount && *amount < 0
               ? fmt::format("takes {} from {}", counted_text(-*amount), *action.add)
               : fmt::format("adds {} to {}", action.amount, *action.add);
  }
  if (action.set) return fmt::format("sets {} to {}", *action.set, action.to);
  if (action.spawn) return "spawns " + *action.spawn;
  if (action.clear) {
    return action.into.empty() ? "clears every " + *action.clear
                               : fmt::format("turns every {} into {}", *action.clear, action.into);
  }
  if (const Which* which = action.which()) {
    const std::string whom = *which == Which() ? object : chosen_text(*which, "every");
    if (action.change) return change_text(action, whom);
    if (action.hurt) return fmt::format("hurts {} by {}", whom, action.amount);
    return fmt::format("protects {} for {}", whom, quantity_text(action.lasts(), "tick"));
  }
  if (action.scroll) {
    return parse_decimal(*action.scroll) == 0.0 ? "holds the scroll"
                                                : "sets the scroll's speed to " + *action.scroll;
  }
  if (action.checkpoint) return *action.checkpoint ? "sets a checkpoint" : "drops the checkpoint";
  if (action.text) return "shows " + in_quotes(*action.text);
  if (action.sound) return "plays " + *action.sound;
  if (action.music) return *action.music == "none" ? "stops the music" : "loops " + *action.music;
  if (action.win) return finale_text("wins", *action.win);
  if (action.lose) return finale_text("loses", *action.lose);
  return action.shake ? "shakes the picture" : "flashes the view";
}

std::string counted_text(double number) {
  std::string text = fmt::format("{:.6f}", number + 0.0);
  const std::size_t point = text.find('.');
  text.erase(text.find_last_not_of('0') + 1);
  if (text.back() == '.') text.pop_back();

  const std::size_t sign = text.front() == '-' ? 1 : 0;
  for (std::size_t at = point; at > sign + 3;) {
    at -= 3;
    text.insert(at, ",");
  }
  return text;
}

std::string quantity_text(double count, const std::string& unit) {
  return fmt::format("{} {}{}", counted_text(count), unit, count == 1 ? "" : "s");
}

}  // namespace kasuri
