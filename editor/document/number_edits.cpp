#include "editor/document/number_edits.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include "editor/document/number_text.hpp"
#include "shared/level/logic.hpp"

namespace kasuri {

namespace {

/// How a field answers a drag.
struct Feel {
  double per_pixel = 1;
  double step = 1;
};

Feel feel_of(const Field& field) {
  if (field.kind == FieldKind::formula) return field.unit.empty() ? Feel{0.1, 1} : Feel{0.04, 0.1};
  if (field.unit == "ticks") return {0.5, 1};
  if (field.unit == "points") return {2.5, 10};
  if (field.kind == FieldKind::integer) return {0.1, 1};
  if (field.key == "radius") return {0.125, 0.5};
  if (field.unit == "px" || field.unit == "degrees") return {1, 1};
  if (field.unit == "px/tick per tick") return {0.001, 0.005};
  if (field.key == "health" || field.key == "damage") return {0.1, 1};
  if (field.max <= 1 || field.key == "scale" || field.key == "by") return {0.005, 0.01};
  return {0.04, 0.1};
}

double allowed(const Field& field, double number) {
  if (field.kind == FieldKind::formula) {
    return std::clamp(number, -largest_formula_value, largest_formula_value);
  }
  if (field.kind == FieldKind::integer) number = std::round(number);
  if (field.above_min && number <= field.min) return field.min + feel_of(field).step;
  return std::clamp(number, field.min, field.max);
}

Retune number_retune(const Field& field, std::optional<std::size_t> component,
                     std::function<double(double)> change) {
  return [&field, component, change = std::move(change)](const Value& old) {
    const Value start = field.fallback.value_or(field.starter);
    if (!component) return Value(allowed(field, change(old.number(start.number()))));

    const Value whole = old.items().size() == field.length ? old : start;
    return whole.with_item(*component, allowed(field, change(whole.item(*component).number())));
  };
}

}  // namespace

std::string range_complaint(const Field& field, double typed) {
  if (field.above_min && typed <= field.min) return "It must be above " + short_number(field.min);
  if (typed < field.min) return "It must be at least " + short_number(field.min);
  if (typed > field.max) return "It must be at most " + short_number(field.max);
  return allowed(field, typed) == typed ? "" : "It must be a whole number";
}

std::optional<Retune> typed_retune(const Field& field, std::optional<std::size_t> component,
                                   double typed) {
  if (field.above_min && typed <= field.min) return std::nullopt;
  return number_retune(field, component, [typed](double) { return typed; });
}

tl::expected<Value, std::string> typed_formula(const Level& level, const Field& field,
                                               const std::string& text) {
  const auto number = typed_number(text, field.unit);
  if (number) return Value(*number);

  // Plain arithmetic that fails, as by dividing by 0, is a mistake and no formula.
  const bool is_arithmetic = text.find_first_not_of("0123456789.,+-*/() ") == std::string::npos;
  if (is_arithmetic) return tl::make_unexpected(number.error());

  const auto formula = parse_formula(text, counter_names(level));
  if (!formula) return tl::make_unexpected("This " + formula.error());

  const std::size_t first = text.find_first_not_of(' ');
  return Value(text.substr(first, text.find_last_not_of(' ') + 1 - first));
}

Retune dragged_retune(const Field& field, std::optional<std::size_t> component, double pixels,
                      bool fine) {
  const Feel feel = feel_of(field);
  const double by = rounded_to(pixels * feel.per_pixel, fine ? feel.step / 10 : feel.step);
  const Retune moved =
      number_retune(field, component, [by](double old) { return rounded_to(old + by, 1e-6); });
  const bool can_be_formula = field.takes_formula || field.kind == FieldKind::formula;
  return [moved, can_be_formula](const Value& old) {
    return can_be_formula && old.is_text() ? old : moved(old);
  };
}

}  // namespace kasuri
