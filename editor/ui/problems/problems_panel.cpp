#include <fmt/core.h>

#include "editor/document/object_edits.hpp"
#include "editor/ui/kit/widgets.hpp"
#include "editor/ui/shell/built_in.hpp"
#include "editor/ui/shell/shell.hpp"

// The Problems and History panels.

namespace kasuri {
namespace {

using ui::px;

void jump_to(Shell& shell, Document& document, const Problem& problem) {
  const std::optional<std::size_t> object = object_of(problem);
  const std::string type = type_of(problem);
  if (object && *object < document.level().objects.size()) {
    shell.reveal(Selection::range(*object, 1));
  } else if (!type.empty() && document.layout().count_of(type) > 0) {
    shell.reveal(of_type(document.level(), type));
  } else {
    shell.reveal({});
    document.set_palette_type(type);
  }

  const bool in_table = !problem.place.empty() && problem.place.steps.front().key == "collisions";
  shell.show_panel(in_table ? "Collisions" : "Inspector");
}

void silence(Document& document, const std::string& code) {
  const Value& codes = document.level().root["silence"];
  document.apply(
      "Silence " + code,
      with_value(document.level(), Place() / "silence",
                 (codes.is_list() ? codes : Value::list()).with_item(codes.items().size(), code)));
}

void draw_problem(Shell& shell, Tab& tab, const Problem& problem) {
  const Tone tone = problem.severity == Severity::error ? Tone::error : Tone::warning;
  const std::string fix = ui::elided(fix_label(problem), ImGui::GetContentRegionAvail().x * 0.3F);
  const float buttons = px(32) + (fix.empty() ? 0 : ui::text_size(fix).x + px(47));
  const ImVec2 min = ImGui::GetCursorScreenPos();
  const float width = std::max(ImGui::GetContentRegionAvail().x - buttons, px(80));
  const float words =
      ImGui::CalcTextSize(problem.message.c_str(), nullptr, false, width - px(32)).y;
  const ImVec2 max{min.x + width, min.y + words + px(10)};

  const bool clicked = ImGui::InvisibleButton("problem", {width, max.y - min.y});
  ui::record(problem.code);
  if (!ImGui::IsItemVisible()) return;
  if (clicked) jump_to(shell, tab.document, problem);

  ImDrawList& list = *ImGui::GetWindowDrawList();
  if (ImGui::IsItemHovered()) list.AddRectFilled(min, max, ui::color::raised, px(5));
  ui::draw_icon(list, {min.x + px(13), min.y + px(13)}, icon_of(tone), color_of(tone));
  ui::draw_wrapped(list, {min.x + px(28), min.y + px(5)}, width - px(32), problem.message);

  // A fix names places by number, so it suits only the very level that was checked.
  if (!fix.empty()) {
    ImGui::SameLine();
    if (ui::button(fix, {.icon = Icon::wrench}) && tab.check.is_of(tab.document.level())) {
      tab.document.apply(fix_label(problem), with_fix(tab.document.level(), problem));
    }
    ui::record("Fix");
    ui::tooltip(fix_label(problem));
  }
  if (tone == Tone::warning && problem.line == 0) {
    ImGui::SameLine();
    if (ui::icon_button(fmt::format("Silence \"{}\" warnings in this level", problem.code),
                        Icon{0xf1f7}))
      silence(tab.document, problem.code);
  }
}

void draw_problems(Shell& shell) {
  Tab& tab = *shell.workspace().current();
  if (tab.problems.empty()) {
    ui::empty_state(Icon::check, "No problems", "The level is checked as you edit it.");
    return;
  }

  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {px(6), px(3)});
  for (std::size_t i = 0; i < tab.problems.size(); ++i) {
    const ui::Scope scope(i);
    draw_problem(shell, tab, tab.problems[i]);
  }
  ImGui::PopStyleVar();

  const std::size_t unlisted =
      tab.check.errors() + tab.check.warnings() - tab.check.problems().size();
  if (unlisted > 0) ui::label(fmt::format("And {} more.", unlisted), ui::color::dim);
}

/// The latest step is at the top, and undone ones are dimmed.
void draw_history(Shell& shell) {
  Document& document = *shell.document();
  const std::size_t steps = document.history().size();
  std::optional<std::size_t> wanted;

  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(steps));
  while (clipper.Step()) {
    for (int line = clipper.DisplayStart; line < clipper.DisplayEnd; ++line) {
      const std::size_t step = steps - 1 - static_cast<std::size_t>(line);
      const std::size_t now = document.history_position();
      const ui::Scope scope(step);

      ImGui::PushStyleVar(ImGuiStyleVar_Alpha, step > now ? 0.45F : 1);
      const Icon icon = step == 0 ? Icon::file : step > now ? Icon::redo : Icon::edit;
      if (ui::selectable(document.history()[step].name, step == now, icon)) wanted = step;
      ImGui::PopStyleVar();
    }
  }
  if (wanted) document.go_to(*wanted);
}

}  // namespace

std::vector<Panel> report_panels(Shell& shell) {
  return {{.title = "Problems",
           .icon = Icon::warning,
           .order = 800,
           .draw = [&shell] { draw_problems(shell); }},
          {.title = "History",
           .icon = Icon::undo,
           .order = 850,
           .draw = [&shell] { draw_history(shell); }},
          {.title = "Log", .icon = Icon::list, .order = 900, .draw = [&shell] {
             shell.messages().draw_panel();
           }}};
}

}  // namespace kasuri
