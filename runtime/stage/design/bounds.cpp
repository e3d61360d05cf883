#include "runtime/stage/design/bounds.hpp"

#include <algorithm>
#include <cmath>

namespace kasuri::design {
namespace {

using Op = Formula::Op;

constexpr Bounds any_value{-largest_formula_value, largest_formula_value};

Bounds truth(bool can_hold, bool can_fail) {
  return {can_fail ? 0.0 : 1.0, can_hold ? 1.0 : 0.0};
}

bool can_be_zero(Bounds a) {
  return a.least <= 0 && a.most >= 0;
}

Bounds bounds_of_one(Op op, Bounds a) {
  if (op == Op::negate) return {-a.most, -a.least};
  if (op == Op::invert) return truth(can_be_zero(a), !a.is_zero());
  if (op == Op::floor)
    return {std::floor(a.least), std::floor(a.most) + (a.least < a.most ? 1 : 0)};
  return {std::max({a.least, -a.most, 0.0}), std::max(-a.least, a.most)};
}

Bounds bounds_of_two(Op op, Bounds a, Bounds b) {
  // Where both are known, the simulation's own arithmetic has the last word.
  if (a.least == a.most && b.least == b.most) {
    FormulaInputs inputs;
    const double value = evaluate({{{Op::number, a.least}, {Op::number, b.least}, {op}}}, inputs);
    return {value, value};
  }

  constexpr double slack = 1e-6;
  const bool can_be_equal = a.least <= b.most + slack && b.least <= a.most + slack;
  switch (op) {
    case Op::add:
      return {a.least + b.least, a.most + b.most};
    case Op::subtract:
      return {a.least - b.most, a.most - b.least};
    case Op::multiply: {
      const auto [least, most] =
          std::minmax({a.least * b.least, a.least * b.most, a.most * b.least, a.most * b.most});
      return {least, most};
    }
    case Op::least:
      return {std::min(a.least, b.least), std::min(a.most, b.most)};
    case Op::most:
      return {std::max(a.least, b.least), std::max(a.most, b.most)};
    case Op::below:
      return truth(a.least < b.most, a.most + slack >= b.least);
    case Op::at_most:
      return truth(a.least <= b.most + slack, a.most > b.least);
    case Op::above:
      return truth(a.most > b.least, a.least <= b.most + slack);
    case Op::at_least:
      return truth(a.most + slack >= b.least, a.least < b.most);
    case Op::equal:
      return truth(can_be_equal, true);
    case Op::unequal:
      return truth(true, can_be_equal);
    case Op::both:
      return truth(!a.is_zero() && !b.is_zero(), can_be_zero(a) || can_be_zero(b));
    case Op::either:
      return truth(!a.is_zero() || !b.is_zero(), can_be_zero(a) && can_be_zero(b));
    default:
      return any_value;
  }
}

void note_readers(const Stage& stage, std::vector<CounterUse>& uses) {
  const auto read = [&](const Formula& formula) {
    for (const Formula::Term& term : formula.terms) {
      if (term.op == Op::counter) uses[static_cast<std::size_t>(term.value)].is_read = true;
    }
  };

  for (const Gun& gun : stage.guns) {
    read(gun.condition);
    for (const auto& [field, formula] : gun.formulas) {
      read(formula);
    }
  }
  for (const Kind& kind : stage.kinds) {
    std::for_each(kind.drop_conditions.begin(), kind.drop_conditions.end(), read);
  }
  std::for_each(stage.entry_conditions.begin(), stage.entry_conditions.end(), read);
  for (const TriggerLink& trigger : stage.triggers) {
    read(trigger.condition);
    for (const ActionLink& action : trigger.actions) {
      read(action.amount);
    }
  }

  for (const Trigger& trigger : stage.settings.triggers) {
    for (const Action& action : trigger.actions) {
      for (std::size_t i = 0; action.text && i < uses.size(); ++i) {
        uses[i].is_read |=
            action.text->find('{' + stage.counter_names[i] + '}') != std::string::npos;
      }
    }
  }
}

}  // namespace

std::vector<CounterUse> counter_uses(const Stage& stage) {
  // The score and the lives can come from an earlier level.
  std::vector<CounterUse> limits{{any_value, true, true, true},
                                 {{0, largest_formula_value}, true, true, true}};
  std::vector<CounterUse> uses = limits;
  for (const auto& [name, counter] : stage.settings.counters) {
    limits.push_back({{counter.limited(any_value.least), counter.limited(any_value.most)}});
    uses.push_back({{counter.limited(counter.start), counter.limited(counter.start)}});
  }

  const auto change = [&](std::uint32_t counter, Bounds to, bool rises, bool falls) {
    if (counter == no_index) return;
    CounterUse& use = uses[counter];
    const Bounds within = limits[counter].bounds;
    if (falls) use.bounds.least = std::min(use.bounds.least, std::max(to.least, within.least));
    if (rises) use.bounds.most = std::max(use.bounds.most, std::min(to.most, within.most));
    use.rises |= rises;
    use.falls |= falls;
    use.is_changed = true;
  };
  for (const Gun& gun : stage.guns) {
    change(gun.pays_with, any_value, false, true);
  }
  for (const TriggerLink& trigger : stage.triggers) {
    for (const ActionLink& action : trigger.actions) {
      const Bounds amount = bounds_of(action.amount, limits);
      if (action.verb == Verb::set) change(action.counter, amount, true, true);
      if (action.verb == Verb::add)
        change(action.counter, any_value, amount.most > 0, amount.least < 0);
    }
  }

  for (std::size_t i = 0; i < uses.size(); ++i) {
    if (!uses[i].is_changed) uses[i].bounds = limits[i].bounds;
  }
  note_readers(stage, uses);
  return uses;
}

Bounds bounds_of(const Formula& formula, const std::vector<CounterUse>& counters) {
  std::vector<Bounds> stack;
  for (const Formula::Term& term : formula.terms) {
    if (term.op == Op::number) {
      stack.push_back({term.value, term.value});
    } else if (term.op == Op::counter) {
      stack.push_back(counters[static_cast<std::size_t>(term.value)].bounds);
    } else if (term.op <= Op::tick) {
      stack.push_back({0, term.op == Op::random ? 1 : largest_formula_value});
    } else if (term.op <= Op::absolute) {
      stack.back() = bounds_of_one(term.op, stack.back());
    } else {
      const Bounds second = stack.back();
      stack.pop_back();
      stack.back() = bounds_of_two(term.op, stack.back(), second);
    }

    Bounds& last = stack.back();
    last = {std::clamp(last.least, any_value.least, any_value.most),
            std::clamp(last.most, any_value.least, any_value.most)};
  }
  return stack.empty() ? Bounds() : stack.back();
}

}  // namespace kasuri::design
