#include "editor/ui/forms/field_rows.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "editor/document/list_edits.hpp"
#include "editor/document/mending.hpp"
#include "editor/document/starters.hpp"
#include "editor/ui/forms/numbers.hpp"
#include "editor/ui/forms/part_editors.hpp"
#include "editor/ui/forms/pickers.hpp"
#include "editor/ui/forms/rows.hpp"
#include "editor/ui/libraries/sharing_marks.hpp"
#include "shared/format/json.hpp"
#include "shared/text/text.hpp"

namespace kasuri::forms {
namespace {

using Keys = std::vector<std::string_view>;

/// The keys of a record that show without asking. Empty: all.
Keys common_keys(const Record& record, const Value& value) {
  if (record.name == "gift") {
    const std::string& power = value["power"].text();
    if (power == "weapon") return {"power", "ticks", "weapons"};
    if (power == "sticky" || power == "pierce") return {"power", "ticks"};
    if (power == "width" || power == "speed") return {"power", "amount", "ticks"};
    return {"power", "amount"};
  }

  static const std::map<std::string_view, Keys> common{
      {"point", {"to", "wait"}},
      {"sprite", {"image", "columns", "rows", "every"}},
      {"clip_for", {"idle", "fire", "hit", "die"}},
      {"drop", {"type", "chance"}},
      {"option", {"type", "offset"}},
      {"control", {"speed", "axes", "autofire"}},
      {"layer", {"image", "parallax", "velocity"}},
      {"row", {"who", "hits", "effect", "detect", "take"}}};
  const auto found = common.find(record.name);
  return found == common.end() ? Keys() : found->second;
}

/// Whether a key would do anything, given the others.
bool has_effect(const Record& record, const Value& value, std::string_view key) {
  if (record.name == "row") return (value["effect"].text() == "graze") == (key == "score");
  return record.name != "gift" || key == "to";
}

void flag_widget(Form& form, const Bound& bound) {
  const Reading reading = bound.effective();
  bool on = reading.first().flag() && !reading.mixed();
  if (ui::check_mark(bound.field.key, on, reading.mixed())) form.set(bound.place, on);
  explain(form, bound);
}

void text_widget(Form& form, const Bound& bound) {
  const bool mixed = bound.effective().mixed();
  std::string text = mixed ? "" : bound.reading.first().text();
  if (!ui::text_field(bound.field.key, text, {.hint = mixed ? "Mixed" : "", .width = room(form)})) {
    return;
  }

  if (bound.place == Place() / "id" && form.level().objects.index_of(text)) {
    form.editor.messages.add(Tone::warning, "Another object has the ID " + in_quotes(text));
  } else if (!text.empty() || !bound.field.required) {
    form.set(bound.place, text.empty() ? Value() : Value(text));
  }
}

void rank_widget(Form& form, const Bound& bound) {
  const auto is_formula = [](const Value& value) { return value.is_text(); };
  if (std::ranges::any_of(bound.reading.values, is_formula)) return number_widget(form, bound);

  const float box = ui::px(52);
  double rank = bound.effective().first().number();
  if (ui::slider("rank slider", rank, 0, 1, "", room(form) - box - ui::px(4))) {
    form.drag(bound.place, [rank](const Value&) { return Value(std::round(rank * 100) / 100); });
  }
  ImGui::SameLine(0, ui::px(4));
  number_widget(form, bound);
}

bool holds_records(const Field& field) {
  return field.kind == FieldKind::list && field.item.front().kind == FieldKind::record;
}

}  // namespace

void field_widget(Form& form, const Bound& bound) {
  switch (bound.field.kind) {
    case FieldKind::number:
    case FieldKind::integer:
    case FieldKind::numbers:
    case FieldKind::formula:
      return bound.field.key == "rank" ? rank_widget(form, bound) : number_widget(form, bound);
    case FieldKind::flag:
      return flag_widget(form, bound);
    case FieldKind::text:
    case FieldKind::source:
      if (bound.field.names == Named::nothing) return text_widget(form, bound);
      if (bound.field.names == Named::clip && !form.subject().is_level()) {
        return clip_picker(form, bound);
      }
      return name_picker(form, bound);
    case FieldKind::counter:
      return counter_picker(form, bound);
    case FieldKind::color:
      return color_picker(form, bound);
    case FieldKind::choice:
      if (bound.field.key == "art" && bound.place.steps.front().key != "background") {
        return art_picker(form, bound);
      }
      return choice_picker(form, bound);
    case FieldKind::type:
      return type_picker(form, bound);
    case FieldKind::category:
      return category_picker(form, bound);
    case FieldKind::file:
      return file_picker(form, bound);
    case FieldKind::list:
      return name_chips(form, bound);
    default:
      return json_field(form, bound.field.key, bound.reading,
                        [&](const Value& value) { form.set(bound.place, value); });
  }
}

void json_field(Form& form, std::string_view name, const Reading& reading,
                const std::function<void(const Value&)>& changed) {
  const bool known = !reading.mixed() && reading.any_has();
  std::string text = known ? json_line(reading.first()) : "";
  if (!ui::text_field(name, text,
                      {.hint = reading.mixed() ? "Mixed" : "JSON", .width = room(form)})) {
    return;
  }

  const Result<Value> value = text.empty() ? Value() : typed_value(text);
  if (value) return changed(*value);
  form.editor.messages.add(Tone::warning, text + " was not taken: " + value.error().message);
}

void field_row(Form& form, const Bound& bound, std::string_view title) {
  const Field& field = bound.field;
  if (field.key == "edge") return edge_rows(form, bound);
  if (field.key == "enter") return enter_rows(form, bound);

  if (field.kind != FieldKind::record && !holds_records(field)) {
    row_label(form, bound, title);
    field_widget(form, bound);
    return;
  }

  ui::label(title.empty() ? title_of(field.key) : std::string(title), ui::color::dim);
  explain(form, bound);
  field_body(form, bound);
}

void field_body(Form& form, const Bound& bound) {
  const Field& field = bound.field;
  const bool is_plain = field.kind != FieldKind::record && !holds_records(field);
  if (is_plain && field.key != "clips") return field_row(form, bound);

  const ui::Scope scope(field.key);
  if (draw_part_editor(form, bound)) return;
  if (field.kind == FieldKind::record) return record_rows(form, bound);

  item_cards(form, bound, [&](const Bound& item) { record_rows(form, item); });
  const std::string noun = lower_case(title_of(field.item.front().record->name));
  if (ui::button("Add " + noun, {.icon = Icon::add, .look = ui::Look::quiet}))
    add_item(form, bound);
}

void record_rows(Form& form, const Bound& bound) {
  const Record& record = *bound.field.record;
  const Value& value = bound.reading.first();
  const Keys common = common_keys(record, value);

  // While "more" is open, every row keeps its place, so that none jumps away as it is set.
  const bool all = ImGui::GetStateStorage()->GetBool(ImGui::GetID("more"));
  std::size_t rare = 0;
  for (const Field& field : record.fields) {
    const Bound member = bound.member(field.key);
    const bool is_common = common.empty() || std::ranges::count(common, field.key) > 0;
    const bool is_set = member.reading.any_has();
    const bool offered = !is_common && has_effect(record, value, field.key);

    if (is_common || is_set || (all && offered)) field_row(form, member);
    if (offered && (all || !is_set)) ++rare;
  }
  more_rows(rare);
}

void item_cards(Form& form, const Bound& list, const std::function<void(const Bound&)>& body) {
  const std::size_t count = list.reading.common_length();
  const bool full = static_cast<double>(count) >= list.field.max;

  for (std::size_t i = 0; i < count; ++i) {
    const ui::Scope scope(i);
    const Bound item = list.item(i);
    const std::string title = fmt::format("{} {}", title_of(item.field.record->name), i + 1);

    if (form.memory.reveal_item == item.place) {
      ImGui::SetScrollFromPosY(ImGui::GetCursorScreenPos().y - ImGui::GetWindowPos().y, 0.1F);
      form.memory.reveal_item = {};
    }

    Card card(form, title, {}, count > 1 ? 4 : 2);
    const auto edit = [&](ItemEdit how, const std::string& verb) {
      form.change(
          list.place, [&](const Value& old) { return with_item_edited(old, i, how); },
          verb + " " + item.field.record->name);
    };
    if (card.button("Remove", Icon::close)) edit(ItemEdit::remove, "Remove");
    if (card.button("Duplicate", Icon::copy, !full)) edit(ItemEdit::duplicate, "Duplicate");
    if (count > 1 && card.button("Move down", Icon::chevron_down, i + 1 < count)) {
      edit(ItemEdit::move_down, "Move");
    }
    if (count > 1 && card.button("Move up", Icon{0xf106}, i > 0)) edit(ItemEdit::move_up, "Move");
    if (form.subject().is_level() && list.place == Place() / "collisions") {
      sharing_line(form.editor, item.place, room(form));
    }
    body(item);
  }

  const auto longer = [&](const Value& value) { return value.items().size() > count; };
  if (std::ranges::any_of(list.reading.values, longer)) {
    ui::label("Some of the selected objects have more", ui::color::faint, ui::Font::small);
  }
}

void add_item(Form& form, const Bound& list) {
  const auto appended = std::bind_front(with_item_added, std::cref(list.field));
  if (list.field.key == "layers") {
    choose_file(form, FileKind::image,
                [add = form.later(list.place, appended)](const std::string& path) {
                  add(Value::record({{"image", path}}));
                });
    return;
  }

  const Value owner = form.record();
  const Retune retune = [&](const Value& old) {
    return appended(old, starter_item(form.level(), owner, list.field, old));
  };
  form.memory.reveal_item = list.place / list.reading.common_length();
  form.change(list.place, retune, "Add " + list.field.item.front().record->name);
}

}  // namespace kasuri::forms
