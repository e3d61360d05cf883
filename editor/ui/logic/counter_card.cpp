#include <fmt/core.h>

#include <algorithm>

#include "editor/document/number_text.hpp"
#include "editor/ui/forms/field_rows.hpp"
#include "editor/ui/forms/rows.hpp"
#include "editor/ui/libraries/sharing_marks.hpp"
#include "editor/ui/logic/cards.hpp"

namespace kasuri::forms {
namespace {

std::string counter_summary(const Value& counter) {
  const auto number = [&](const char* key) { return short_number(counter[key].number()); };
  std::string text = "starts at " + number("start");
  if (counter.has("min") && counter.has("max")) {
    text += fmt::format(" \u00b7 {} to {}", number("min"), number("max"));
  } else if (counter.has("min") || counter.has("max")) {
    text += counter.has("min") ? " \u00b7 from " + number("min") : " \u00b7 up to " + number("max");
  }

  const std::string& readout = counter["show"].text();
  return readout.empty() || readout == "none" ? text : text + " \u00b7 " + readout;
}

}  // namespace

bool is_within(const Place& place, const Place& outer) {
  return place.steps.size() >= outer.steps.size() &&
         std::equal(outer.steps.begin(), outer.steps.end(), place.steps.begin());
}

void problem_notes(Form& form, const Place& place, std::string_view except) {
  for (std::size_t i = 0; i < form.problems.size(); ++i) {
    const Problem& problem = form.problems[i];
    if (!is_within(problem.place, place)) continue;
    if (!except.empty() && is_within(problem.place, place / except) &&
        problem.place.steps.size() > place.steps.size() + 1) {
      continue;
    }

    // The note stands beside its place, so the message need not spell out the way there.
    std::string message = problem.message;
    if (const std::string way = problem.place.text(); message.starts_with(way)) {
      const Place rest = problem.place.after(place.steps.size());
      message.replace(0, way.size(), rest.empty() ? "This" : rest.text());
    }

    const ui::Scope scope(i);
    const bool error = problem.severity == Severity::error;
    ImGui::PushTextWrapPos(ImGui::GetCursorPosX() + room(form));
    ui::label(icon_text(error ? Icon::error : Icon::warning) + "  " + message,
              error ? ui::color::error : ui::color::warning);
    ImGui::PopTextWrapPos();

    // A fix names places by number, so it suits only the very level that was checked.
    const std::string fix = fix_label(problem);
    if (!fix.empty() && link(ui::elided(fix, room(form)), ui::color::accent, {}, Icon::wrench) &&
        form.editor.workspace.current()->check.is_of(form.document.level())) {
      form.document.apply(fix, with_fix(form.document.level(), problem));
    }
  }
}

void counter_card(Form& form, CardState& state, const Bound& counter) {
  const std::string& name = counter.place.steps.back().key;
  const bool open = state.open_counter == name;
  const float height = ImGui::GetFrameHeight();
  const ImVec2 min = ImGui::GetCursorScreenPos();
  const float width = room(form);

  const bool can_share = uses_libraries(form.document.level());
  const float buttons = height * (can_share ? 3.0F : 2.0F);
  if (ImGui::InvisibleButton("counter", {std::max(1.0F, width - buttons), height})) {
    state.open_counter = open ? "" : name;
  }
  ui::record("open");

  ImDrawList& list = *ImGui::GetWindowDrawList();
  const float end = ImGui::GetItemRectMax().x;
  list.AddRectFilled(min, {min.x + width, min.y + height},
                     ImGui::IsItemHovered() ? ui::color::control : ui::color::raised, ui::px(5));
  ui::draw_icon(list, {min.x + ui::px(11), min.y + height / 2},
                open ? Icon::chevron_down : Icon::chevron_right, ui::color::dim);

  const std::string title = ui::elided(name, end - min.x - ui::px(24));
  const ImVec2 at{min.x + ui::px(22), min.y + ImGui::GetStyle().FramePadding.y};
  const float after = at.x + ui::text_size(title).x + ui::px(8);
  ui::draw_text(list, at, title, ui::color::success);
  if (end - after > ui::px(30)) {
    ui::draw_text(list, {after, at.y},
                  ui::elided(counter_summary(counter.reading.first()), end - after),
                  ui::color::faint);
  }

  if (can_share) {
    ImGui::SameLine(0, 0);
    sharing_button(form.editor, counter.place);
  }
  ImGui::SameLine(0, 0);
  if (ui::icon_button("Rename counter", Icon::edit)) {
    form.memory.names.ask_rename(form.editor, FieldKind::counter, name);
  }
  ImGui::SameLine(0, 0);
  if (ui::icon_button("Delete counter", Icon::trash)) {
    form.memory.names.ask_delete(form.editor, FieldKind::counter, name);
  }

  ImGui::Indent(ui::px(10));
  if (open) {
    const std::string& readout = counter.reading.first()["show"].text();
    field_row(form, counter.member("start"), "Starts at");
    field_row(form, counter.member("min"), "At least");
    field_row(form, counter.member("max"), "At most");
    field_row(form, counter.member("checkpoint"), "At a checkpoint");
    field_row(form, counter.member("show"), "On the HUD");
    if (!readout.empty() && readout != "none") {
      field_row(form, counter.member("label"));
      field_row(form, counter.member("color"));
    }
    ImGui::Dummy({0, ui::px(2)});
  }
  problem_notes(form, counter.place);
  ImGui::Unindent(ui::px(10));
}

}  // namespace kasuri::forms
