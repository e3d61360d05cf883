#include "editor/ui/problems/problems_panel.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "editor/document/mending.hpp"
#include "editor/document/object_edits.hpp"
#include "editor/ui/kit/kit.hpp"
#include "editor/ui/kit/widgets.hpp"
#include "editor/ui/logic/logic_panel.hpp"
#include "runtime/stage/design/design.hpp"

namespace kasuri {
namespace {

using ui::px;

void jump_to(Editor& editor, Document& document, const Problem& problem) {
  if (forms::reveal_logic(editor, problem.place)) return;

  const std::optional<std::size_t> object = object_of(problem);
  const std::string type = type_of(problem);
  if (object && *object < document.level().objects.size()) {
    reveal(editor, Selection::range(*object, 1));
  } else if (!type.empty() && document.layout().count_of(type) > 0) {
    reveal(editor, of_type(document.level(), type));
  } else {
    reveal(editor, {});
    document.set_palette_type(type);
  }

  const bool in_table = !problem.place.empty() && problem.place.steps.front().key == "collisions";
  editor.panels.show(in_table ? "collisions" : "inspector");
}

void draw_problem(Editor& editor, Tab& tab, const Problem& problem) {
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
  if (clicked) jump_to(editor, tab.document, problem);

  ImDrawList& list = *ImGui::GetWindowDrawList();
  if (ImGui::IsItemHovered()) list.AddRectFilled(min, max, ui::color::raised, px(5));
  ui::draw_icon(list, {min.x + px(13), min.y + px(13)}, icon_of(tone), color_of(tone));
  ui::draw_wrapped(list, {min.x + px(28), min.y + px(5)}, width - px(32), problem.message);

  // A fix names places by number, so it suits only the very level that was checked.
  if (!fix.empty()) {
    ImGui::SameLine();
    if (ui::button(fix, {.icon = Icon::wrench}) && tab.check.is_of(tab.document.level())) {
      // An upgrade changes more than this one place, and its dialog says what. But it would keep
      // upright a hitbox that this fix lets turn.
      if (problem.code == fault_code && !is_of_turning(problem)) {
        editor.commands.run("level.upgrade");
      } else {
        tab.document.apply(fix_label(problem), with_fix(tab.document.level(), problem));
      }
    }
    ui::record("Fix");
    ui::tooltip(fix_label(problem));
  }
  if (tone == Tone::warning && problem.line == 0) {
    ImGui::SameLine();
    if (ui::icon_button(fmt::format("Silence \"{}\" warnings in this level", problem.code),
                        Icon{0xf1f7}))
      tab.document.apply("Silence " + problem.code,
                         with_silenced(tab.document.level(), problem.code));
  }
}

/// All fixes of one kind as one, if they agree in their words and none renumbers what another
/// names.
std::optional<Fix> joint_fix(const std::vector<const Problem*>& alike) {
  Fix joint{fix_label(*alike.front()), {}};
  for (const Problem* problem : alike) {
    if (!problem->fix || problem->fix->label != joint.label || problem->code == fault_code)
      return std::nullopt;
    for (const Change& change : problem->fix->changes) {
      if (!change.value && change.place.steps.back().index) return std::nullopt;
      joint.changes.push_back(change);
    }
  }
  return joint;
}

/// Of many problems of one kind, only the first few show until the rest are asked for.
void draw_alike(Editor& editor, Tab& tab, const std::vector<const Problem*>& alike) {
  constexpr std::size_t first_few = 2;
  const bool many = alike.size() > first_few + 1;
  ImGui::PushID(alike.front()->code.c_str());
  const ImGuiID id = ImGui::GetID("all");
  ImGui::PopID();

  const bool all = !many || ImGui::GetStateStorage()->GetBool(id);
  for (std::size_t i = 0; i < (all ? alike.size() : first_few); ++i) {
    const ui::Scope scope(static_cast<std::size_t>(alike[i] - tab.problems.data()));
    draw_problem(editor, tab, *alike[i]);
  }
  if (!many) return;

  const ui::Scope scope(alike.front()->code);
  if (ui::button(all ? "Show fewer" : fmt::format("{} more like these", alike.size() - first_few),
                 {.icon = all ? Icon::arrow_up : Icon::chevron_down, .look = ui::Look::quiet})) {
    ImGui::GetStateStorage()->SetBool(id, !all);
  }
  if (const std::optional<Fix> fix = joint_fix(alike)) {
    ImGui::SameLine();
    if (ui::button(fmt::format("Fix all {}", alike.size()),
                   {.icon = Icon::wrench, .tooltip = fix->label}) &&
        tab.check.is_of(tab.document.level())) {
      tab.document.apply(fix->label, with_changes(tab.document.level(), fix->changes));
    }
  }
}

void draw_problems(Editor& editor) {
  Tab& tab = *editor.workspace.current();
  if (tab.problems.empty()) {
    ui::empty_state(Icon::check, "No problems", "The level is checked as you edit it.");
    return;
  }

  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {px(6), px(3)});
  std::vector<std::vector<const Problem*>> kinds;
  for (const Problem& problem : tab.problems) {
    auto kind = std::ranges::find_if(kinds, [&](const auto& alike) {
      return alike.front()->code == problem.code && alike.front()->severity == problem.severity;
    });
    if (kind == kinds.end()) kind = kinds.emplace(kind);
    kind->push_back(&problem);
  }
  for (const auto& alike : kinds) {
    draw_alike(editor, tab, alike);
  }
  ImGui::PopStyleVar();

  const std::size_t unlisted =
      tab.check.errors() + tab.check.warnings() - tab.check.problems().size();
  if (unlisted > 0) ui::label(fmt::format("And {} more.", unlisted), ui::color::dim);
}

}  // namespace

Panel problems_panel(Editor& editor) {
  return {.id = "problems",
          .title = "Problems",
          .icon = Icon::warning,
          .order = 800,
          .draw = [&editor] { draw_problems(editor); },
          .count = [&editor] { return editor.workspace.problems().size(); }};
}

}  // namespace kasuri
