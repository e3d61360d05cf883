#include "shared/format/field_check.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include "shared/format/json.hpp"
#include "shared/level/logic.hpp"
#include "shared/level/upgrade.hpp"
#include "shared/text/text.hpp"

namespace kasuri {

namespace {

/// Of each severity. Nobody reads more, and each costs a search for the nearest name.
constexpr std::size_t most_reported = 1000;

std::string shown(const Value& value) {
  const std::u32string points = code_points(json_line(value));
  std::string text;
  for (const char32_t point : points.substr(0, 48)) {
    append_utf8(text, point);
  }
  return points.size() > 48 ? text + "..." : text;
}

std::string listed(const std::vector<std::string>& names) {
  std::string text;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (i > 0) text += i + 1 == names.size() ? " or " : ", ";
    text += in_quotes(names[i]);
  }
  return text;
}

std::string form_of(const Field& field) {
  switch (field.kind) {
    case FieldKind::number:
    case FieldKind::integer:
      return "a number";
    case FieldKind::formula:
      return "a number, or a formula in quotes";
    case FieldKind::flag:
      return "true or false";
    case FieldKind::color:
      return "a colour such as \"#ff8800\"";
    case FieldKind::choice:
      return listed(field.choices);
    case FieldKind::numbers:
      return fmt::format("a list of {} numbers", field.length);
    case FieldKind::list:
      return "a list, in [ ]";
    case FieldKind::record:
    case FieldKind::map:
      return "keys and values, in { }";
    default:
      return "text, in quotes";
  }
}

std::optional<double> quoted_number(const Value& value) {
  std::string text = value.text();
  std::replace(text.begin(), text.end(), ',', '.');
  return parse_decimal(text);
}

}  // namespace

FieldCheck::FieldCheck(Names types, Names categories, PlaceWords words)
    : types_(std::move(types)), categories_(std::move(categories)), words_(std::move(words)) {}

bool FieldCheck::is_full(Severity severity) const {
  return found_[static_cast<int>(severity)] >= most_reported;
}

void FieldCheck::report(Severity severity, const char* code, const std::string& message,
                        std::optional<Fix> fix) {
  if (!is_full(severity)) {
    Place place = trail_.place();
    std::string text = place.empty() ? "the file" : words_ ? words_(place) : place.text();
    problems_.push_back({text + message, code, severity, std::move(place), std::move(fix)});
  }
  ++found_[static_cast<int>(severity)];
}

std::vector<Problem> FieldCheck::finish() {
  for (const Severity severity : {Severity::error, Severity::warning}) {
    const std::size_t found = found_[static_cast<int>(severity)];
    if (found <= most_reported) continue;
    problems_.push_back({fmt::format("{} more like these are not listed", found - most_reported),
                         "more", severity});
  }
  return std::move(problems_);
}

Fix FieldCheck::set_here(const std::string& label, Value value) const {
  return {label + " " + shown(value), {{trail_.place(), std::move(value)}}};
}

void FieldCheck::wrong_form(const Value& value, const Field& field) {
  std::string message = fmt::format(" is {}, but must be {}", shown(value), form_of(field));
  std::optional<Fix> fix;
  if (!field.required && !field.key.empty()) fix = Fix{"Remove it", {{trail_.place(), {}}}};

  const auto number = quoted_number(value);
  const bool wants_number = field.kind == FieldKind::number || field.kind == FieldKind::integer ||
                            field.kind == FieldKind::numbers;
  if (wants_number && number) {
    const bool comma = value.text().find(',') != std::string::npos;
    message = fmt::format(" is the text {}, but must be a number: write {}, without quotes{}",
                          shown(value), number_text(*number),
                          comma ? " and with a point for the decimal comma" : "");
    fix = set_here("Change to", *number);
  } else if (field.kind == FieldKind::flag && (value == "true" || value == "false")) {
    message += ", without quotes";
    fix = set_here("Change to", value == "true");
  } else if (field.kind == FieldKind::choice) {
    message += suggestion(value.text(), field.choices);
    if (auto nearest = nearest_name(value.text(), field.choices)) {
      fix = set_here("Change to", *nearest);
    }
  } else if (field.kind == FieldKind::list &&
             value.is_text() == (field.item[0].record == nullptr)) {
    fix = set_here("Change to", Value::list({value}));
  }
  report(Severity::error, "wrong-form", message, std::move(fix));
}

void FieldCheck::check_formula(const Value& value) {
  if (value.text().empty()) return;

  const auto formula = parse_formula(value.text(), counters_.list());
  if (formula) return;
  report(Severity::error, "bad-formula",
         fmt::format(" is {}, which {}", shown(value), formula.error()));
}

void FieldCheck::needs_rules(int rules) {
  if (rules <= rules_) return;
  report(Severity::error, "needs-upgrade",
         fmt::format(" changes play, so it needs rules {}, but the level plays by rules {}", rules,
                     rules_),
         upgrade());
}

void FieldCheck::check_company(const Value& owner, const Field& field) {
  const auto is_there = [&](const std::string& key) { return owner.has(key); };
  if (std::any_of(field.goes_with.begin(), field.goes_with.end(), is_there)) return;
  report(Severity::warning, "no-effect", " has an effect only beside " + listed(field.goes_with),
         Fix{"Remove it", {{trail_.place(), std::nullopt}}});
}

void FieldCheck::check_number(const Value& value, const Field& field) {
  // A number in quotes is a slip, and gets its own message.
  if (field.takes_formula && !value.text().empty() && !quoted_number(value)) {
    needs_rules(2);
    check_formula(value);
    return;
  }
  if (!value.is_number()) {
    Field one = field;
    one.kind = FieldKind::number;
    if (field.kind == FieldKind::numbers) one.key.clear();
    wrong_form(value, one);
    return;
  }

  const auto refuse = [&](const std::string& must, double nearest) {
    report(Severity::error, "out-of-range",
           fmt::format(" is {}, but must be {}", shown(value), must),
           set_here("Change to", nearest));
  };
  const double number = value.number();
  if (field.above_min && number <= field.min) {
    refuse("above " + number_text(field.min), std::clamp(-number, field.min + 1, field.max));
  } else if (number < field.min) {
    refuse("at least " + number_text(field.min), field.min);
  } else if (number > field.max) {
    refuse("at most " + number_text(field.max), field.max);
  } else if (field.kind == FieldKind::integer && number != std::floor(number)) {
    refuse("a whole number", std::round(number));
  }
}

void FieldCheck::check_numbers(const Value& value, const Field& field) {
  const std::size_t count = value.items().size();
  if (count != field.length) {
    const bool comma = count > field.length && count <= 2 * field.length;
    report(Severity::error, "wrong-form",
           fmt::format(" is {}, but must be {}{}", shown(value), form_of(field),
                       comma ? "; a decimal comma, as in 80,5, must be a point" : ""),
           set_here("Change to", field.starter));
    return;
  }

  for (std::size_t i = 0; i < count; ++i) {
    const Trail::Step step(trail_, i);
    check_number(value.item(i), field);
  }
}

void FieldCheck::check_name(const Value& value, const Field& field) {
  const std::string& name = value.text();
  if (name.empty()) {
    if (field.required) report(Severity::error, "empty", " is empty");
    return;
  }

  const bool is_type = field.kind == FieldKind::type;
  const bool is_counter = field.kind == FieldKind::counter;
  if (!is_type && !is_counter && field.kind != FieldKind::category) return;

  const Names& names = is_type ? types_ : is_counter ? counters_ : categories_;
  if (names.has(name)) return;

  // A row may well name a category that nothing has yet, and it does no harm.
  const Severity severity = is_type || is_counter ? Severity::error : Severity::warning;
  const auto nearest = is_full(severity) ? std::nullopt : nearest_name(name, names.list());
  report(severity,
         is_type      ? "unknown-type"
         : is_counter ? "unknown-counter"
                      : "unknown-category",
         fmt::format(" is {}, but {}{}", shown(value),
                     is_type      ? "the level has no such type"
                     : is_counter ? "the level has no such counter"
                                  : "nothing has that category",
                     nearest ? suggestion(name, {*nearest}) : ""),
         nearest ? std::optional(set_here("Change to", *nearest)) : std::nullopt);
}

void FieldCheck::check_items(const Value& value, const Field& field) {
  const std::size_t count = value.items().size() + value.members().size();
  if (static_cast<double>(count) > field.max) {
    report(Severity::error, "limit",
           fmt::format(" has {} entries, but the limit is {}", count, number_text(field.max)));
    return;
  }

  if (static_cast<double>(count) < field.min) {
    report(Severity::error, "wrong-form",
           fmt::format(" has {} {}, but needs {}{}", count, count == 1 ? "entry" : "entries",
                       field.min < field.max ? "at least " : "", number_text(field.min)),
           set_here("Change to", field.starter));
    return;
  }
  if (field.is_polygon) check_polygon(value);

  for (std::size_t i = 0; i < value.items().size(); ++i) {
    const Trail::Step step(trail_, i);
    check(value.item(i), field.item.front());
  }
  for (const Member& member : value.members()) {
    const Trail::Step step(trail_, member.key);
    check(member.value, field.item.front());
  }
}

void FieldCheck::check_polygon(const Value& value) {
  std::vector<Vec2> points;
  for (const Value& item : value.items()) {
    if (!item.pair()) return;
    points.push_back(*item.pair());
  }

  const auto in_line = [&](Vec2 point) {
    const auto other =
        std::find_if(points.begin(), points.end(), [&](Vec2 p) { return p != points[0]; });
    return other == points.end() || cross(*other - points[0], point - points[0]) == 0;
  };
  if (std::all_of(points.begin(), points.end(), in_line)) {
    report(Severity::error, "bad-polygon", " has no area: all its points lie on one line");
  } else if (const auto sides = crossing_sides({points.data(), points.size()})) {
    const auto side = [&](std::size_t first) {
      return fmt::format("{} to {}", shown(value.item(first)),
                         shown(value.item((first + 1) % points.size())));
    };
    report(Severity::error, "bad-polygon",
           fmt::format(" crosses itself: the side from {} meets the side from {}",
                       side(sides->first), side(sides->second)));
  }
}

void FieldCheck::check(const Value& value, const Field& field) {
  switch (field.kind) {
    case FieldKind::number:
    case FieldKind::integer:
      return check_number(value, field);
    case FieldKind::numbers:
      return check_numbers(value, field);
    case FieldKind::flag:
      if (value.is_flag()) return;
      break;
    case FieldKind::color:
      if (parse_color(value.text())) return;
      break;
    case FieldKind::choice:
      if (field.record != nullptr && value.is_record()) return check_record(value, *field.record);
      if (std::count(field.choices.begin(), field.choices.end(), value.text()) > 0) return;
      break;
    case FieldKind::text:
    case FieldKind::type:
    case FieldKind::category:
    case FieldKind::counter:
    case FieldKind::file:
    case FieldKind::source:
      if (value.is_text()) return check_name(value, field);
      break;
    case FieldKind::record:
      if (value.is_record()) return check_record(value, *field.record);
      break;
    case FieldKind::list:
      if (value.is_list()) return check_items(value, field);
      break;
    case FieldKind::map:
      if (value.is_record()) return check_items(value, field);
      break;
    case FieldKind::formula:
      if (value.is_number() || value.is_text()) return check_formula(value);
      break;
    case FieldKind::free:
      return;
  }
  wrong_form(value, field);
}

void FieldCheck::mind_versions(const Level& level) {
  rules_ = versions_of(level).rules;
  level_ = &level;
  counters_ = Names(counter_names(level));
}

const Fix& FieldCheck::upgrade() {
  if (!upgrade_) upgrade_ = Fix{"Upgrade the level, and use this key", upgrade_changes(*level_)};
  return *upgrade_;
}

void FieldCheck::unknown_key(const Value& owner, const Member& member, const Record& record) {
  const bool listed = !is_full(Severity::warning);
  ++found_[static_cast<int>(Severity::warning)];
  if (!listed) return;

  const Place place = trail_.place();
  const std::string within = place.steps.size() > 1 ? " in " + place.parent().text() : "";
  if (const Field* newer = level_ != nullptr ? field_at(place) : nullptr) {
    problems_.push_back({fmt::format("unknown key {}{}: it needs format {}, and has no effect here",
                                     shown(member.key), within, newer->format),
                         "unknown-key", Severity::warning, place, upgrade()});
    return;
  }

  const auto nearest = nearest_name(member.key, record.keys());
  Fix fix{"Remove it", {{place, std::nullopt}}};
  if (nearest && !owner.has(*nearest)) {
    fix.label = "Rename to " + in_quotes(*nearest);
    fix.changes.push_back({place.parent() / *nearest, member.value});
  }

  problems_.push_back({fmt::format("unknown key {}{}{}", shown(member.key), within,
                                   suggestion(member.key, record.keys())),
                       "unknown-key", Severity::warning, place, std::move(fix)});
}

void FieldCheck::check_members(const Value& value, const Record& record) {
  for (const Member& member : value.members()) {
    const Trail::Step step(trail_, member.key);
    if (const Field* field = record.find(member.key)) {
      const bool takes_away = record.overrides && member.value.is_null() && !field->defines;
      if (!takes_away) check(member.value, *field);
      if (!field->goes_with.empty()) check_company(value, *field);
      needs_rules(field->rules);
    } else {
      unknown_key(value, member, record);
    }
  }
}

void FieldCheck::check_record(const Value& value, const Record& record) {
  check_members(value, record);

  for (const Field& field : record.fields) {
    if (!field.required || value.has(field.key)) continue;

    const Trail::Step step(trail_, field.key);
    const bool can_fill = !field.starter.is_text() || !field.starter.text().empty();
    report(Severity::error, "missing-key", " is missing",
           can_fill ? std::optional(set_here("Set to", field.starter)) : std::nullopt);
  }

  if (!record.forms.empty()) check_form(value, record);
}

void FieldCheck::check_form(const Value& value, const Record& record) {
  const std::vector<std::string> keys = record.keys_of_forms();
  std::vector<std::string> present;
  std::copy_if(keys.begin(), keys.end(), std::back_inserter(present),
               [&](const std::string& key) { return value.has(key); });

  std::vector<std::string> lacking;
  for (const std::vector<std::string>& form : record.forms) {
    const auto is_in_form = [&](const std::string& key) {
      return std::count(form.begin(), form.end(), key) > 0;
    };
    if (!std::all_of(present.begin(), present.end(), is_in_form)) continue;
    if (form.size() == 1 && value[form.front()] == Value("")) {
      const Trail::Step step(trail_, form.front());
      report(Severity::error, "empty", " is empty");
    }
    if (form.size() == present.size()) return;
    lacking.push_back(*std::find_if(form.begin(), form.end(),
                                    [&](const std::string& key) { return !value.has(key); }));
  }

  if (!lacking.empty()) {
    report(Severity::error, "missing-key", " must have " + listed(lacking));
    return;
  }
  const std::string& last = present.back();
  report(Severity::error, "conflict",
         fmt::format(" must have {}, but has {}", listed(present),
                     present.size() == 2 ? "both" : "them all"),
         Fix{"Remove " + in_quotes(last), {{trail_.place() / last, std::nullopt}}});
}

}  // namespace kasuri
