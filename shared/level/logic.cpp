#include "shared/level/logic.hpp"

#include <algorithm>
#include <initializer_list>

#include "shared/level/walk.hpp"

namespace kasuri {

namespace {

/// The position of the first that is there, or else 0.
template <class Enum, class... Optionals>
Enum first_given(const Optionals&... optionals) {
  const std::initializer_list<bool> given{optionals.has_value()...};
  const bool* found = std::find(given.begin(), given.end(), true);
  return static_cast<Enum>(found == given.end() ? 0 : found - given.begin());
}

const Which* first_which(std::initializer_list<const std::optional<Which>*> all) {
  for (const std::optional<Which>* one : all) {
    if (one->has_value()) return &**one;
  }
  return nullptr;
}

}  // namespace

double Counter::limited(double value) const {
  return std::max(std::min(value, max.value_or(largest_formula_value)),
                  min.value_or(-largest_formula_value));
}

WhenKind When::cause() const {
  return first_given<WhenKind>(tick, scroll, every, contact, destroyed, collected, entered, wiped,
                               phase, timeout, button, life_lost, counter);
}

const Which* When::which() const {
  return first_which({&destroyed, &collected, &entered, &phase, &timeout, &life_lost});
}

Verb Action::verb() const {
  return first_given<Verb>(add, set, spawn, clear, hurt, protect, change, scroll, checkpoint, text,
                           sound, music, shake, flash, win, lose);
}

const Which* Action::which() const {
  return first_which({&hurt, &protect, &change});
}

int Action::lasts() const {
  return ticks.value_or(shake || flash ? 20 : 120);
}

std::vector<std::string> counter_names(const Level& level) {
  std::vector<std::string> names{"score", "lives"};
  if (format_of(level) < 2) return names;

  for (const Member& counter : level.root["counters"].members()) {
    names.push_back(counter.key);
  }
  return names;
}

std::optional<std::string> counter_name_trouble(std::string_view name) {
  if (name == "score" || name == "lives") return "every level has that counter already";
  if (is_formula_name(name)) return std::nullopt;
  return "a formula could not name it: use letters, digits and _, begin with a letter, and avoid "
         "\"and\", \"or\" and \"not\"";
}

Level with_counter_renamed(const Level& level, const std::string& from, const std::string& to) {
  Level renamed = with_references(
      level, FieldKind::counter, [&](const std::string& name) { return name == from ? to : name; });
  renamed = with_references(renamed, FieldKind::formula, [&](const std::string& text) {
    return renamed_in_formula(text, from, to);
  });

  const Value triggers = renamed.root["triggers"];
  for (std::size_t i = 0; i < triggers.items().size(); ++i) {
    const auto actions = triggers.item(i)["do"].items();
    for (std::size_t j = 0; j < actions.size(); ++j) {
      std::string text = actions[j]["text"].text();
      const std::string mention = '{' + from + '}';
      for (auto at = text.find(mention); at != text.npos; at = text.find(mention, at + 1)) {
        text.replace(at + 1, from.size(), to);
        renamed = with_value(renamed, Place() / "triggers" / i / "do" / j / "text", text);
      }
    }
  }

  const Value& counters = renamed.root["counters"];
  if (!counters.has(from)) return renamed;
  return with_value(renamed, Place() / "counters", counters.renamed(from, to));
}

}  // namespace kasuri
