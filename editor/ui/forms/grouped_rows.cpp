#include "editor/ui/forms/grouped_rows.hpp"

#include <algorithm>

#include "editor/document/child_edits.hpp"
#include "editor/document/starters.hpp"
#include "editor/ui/forms/field_rows.hpp"
#include "editor/ui/forms/rows.hpp"
#include "shared/level/logic.hpp"
#include "shared/text/text.hpp"

namespace kasuri::forms {
namespace {

/// A record that can be left out: a check mark, and its rows while it is there.
void switched_rows(Form& form, const Bound& part) {
  row_label(form, part);
  bool on = part.reading.all_have();
  if (ui::check_mark(part.field.key, on, !on && part.reading.any_has())) {
    Value starter = starter_for(form.level(), form.record(), part.field);
    if (starter.has("counter"))
      starter = starter.with("counter", counter_names(form.level()).back());
    form.change(
        part.place,
        [&](const Value& old) {
          if (!on) return Value();
          return old.is_null() ? starter : old;
        },
        (on ? "Add " : "Remove ") + lower_case(title_of(part.field.key)));
  }
  ui::tooltip(part.field.help);
  if (!part.reading.all_have()) return;

  const ui::Scope scope(part.field.key);
  const ImVec2 top = ImGui::GetCursorScreenPos();
  ImGui::Indent(ui::px(10));
  record_rows(form, part);
  ImGui::Unindent(ui::px(10));

  const float bottom = ImGui::GetCursorScreenPos().y - ImGui::GetStyle().ItemSpacing.y;
  ImGui::GetWindowDrawList()->AddRectFilled({top.x + ui::px(1), top.y}, {top.x + ui::px(3), bottom},
                                            ui::color::border);
}

void member_row(Form& form, const Bound& member) {
  if (member.field.kind == FieldKind::record) return switched_rows(form, member);
  if (member.field.kind == FieldKind::type) return linked_type_row(form, member);
  field_row(form, member, member.field.key == "if" ? "Only if" : "");
}

}  // namespace

void grouped_rows(Form& form, const Bound& record, const std::vector<std::string_view>& common,
                  const std::vector<RowGroup>& groups) {
  const auto is_common = [&](std::string_view key) { return std::ranges::count(common, key) > 0; };
  for (const std::string_view key : common) {
    member_row(form, record.member(key));
  }

  for (const Field& field : record.field.record->fields) {
    const auto has_it = [&](const RowGroup& group) {
      return std::ranges::count(group.keys, field.key) > 0;
    };
    if (is_common(field.key) || std::ranges::any_of(groups, has_it)) continue;
    if (const Bound member = record.member(field.key); member.reading.any_has())
      member_row(form, member);
  }

  const bool all = ImGui::GetStateStorage()->GetBool(ImGui::GetID("more"));
  std::size_t rare = 0;
  for (const RowGroup& group : groups) {
    if (all && !std::ranges::all_of(group.keys, is_common)) {
      ImGui::Dummy({0, ui::px(1)});
      ui::label(group.title, ui::color::faint, ui::Font::small);
    }
    for (const std::string_view key : group.keys) {
      if (is_common(key)) continue;

      const Bound member = record.member(key);
      if (all || member.reading.any_has()) member_row(form, member);
      if (all || !member.reading.any_has()) ++rare;
    }
  }
  more_rows(rare);
}

void linked_type_row(Form& form, const Bound& type) {
  const float button = ImGui::GetFrameHeight() + ui::px(2);
  form.inset += button;
  field_row(form, type);
  form.inset -= button;

  const std::string name = type.reading.first().text();
  const bool known = !type.reading.mixed() && form.level().root["types"].has(name);
  ImGui::SameLine(0, ui::px(2));
  if (ui::icon_button("Go to this type", Icon::arrow_right, false, known)) {
    go_to_type(form.document, name);
  }
}

}  // namespace kasuri::forms
