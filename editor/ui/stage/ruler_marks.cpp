#include "editor/ui/stage/ruler_marks.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "editor/document/logic_names.hpp"
#include "editor/document/number_text.hpp"
#include "editor/ui/forms/rows.hpp"
#include "editor/ui/logic/logic_panel.hpp"
#include "shared/level/limits.hpp"
#include "shared/text/text.hpp"

namespace kasuri::forms {
namespace {

struct MarkLook {
  const char* title;
  Icon icon;
  ImU32 color;
};

const MarkLook& mark_look(StageMark::Kind kind) {
  static constexpr auto looks =
      std::to_array<MarkLook>({{"Message", Icon::bolt, ui::color::dim},
                               {"Scroll change", Icon::forward, ui::color::accent},
                               {"Checkpoint", Icon::flag, ui::color::success},
                               {"Hold", Icon::pause, ui::color::warning}});
  return looks.at(static_cast<std::size_t>(kind));
}

float mark_reach() {
  return ui::px(9);
}

bool is_on_ruler(const StageMark& mark, const TimeAxis& axis) {
  return axis.x_of(mark.tick) >= axis.left && axis.x_of(mark.tick) <= axis.right;
}

}  // namespace

void RulerMarks::follow(const Settings& settings, const ScrollPlan& plan) {
  plan_ = plan;
  marks_ = stage_marks(settings);
  for (StageMark& mark : marks_) {
    if (mark.scroll) mark.tick = plan.tick_of(*mark.scroll);
    if (dragged_to_ && held_ && mark.triggers == held_->triggers) mark.tick = *dragged_to_;
  }
  std::ranges::stable_sort(marks_, {}, &StageMark::tick);
  scrolls_ = settings.field.scroll.has_value();
}

void RulerMarks::draw_menu() {
  using Kind = StageMark::Kind;
  Document& document = *editor_.document();
  const std::size_t count = document.level().root["triggers"].items().size();

  ui::label("At " + seconds_text(menu_tick_), ui::color::faint, ui::Font::small);
  for (const Kind kind : {Kind::hold, Kind::speed, Kind::checkpoint, Kind::other}) {
    const MarkLook& look = mark_look(kind);
    const bool suits = scrolls_ || kind == Kind::checkpoint || kind == Kind::other;
    if (!ui::menu_item(look.title,
                       {.icon = look.icon, .enabled = suits && count + 2 <= limits::triggers})) {
      continue;
    }
    const int tick = scrolls_ ? plan_.steady_tick(menu_tick_) : menu_tick_;
    document.apply("Add " + lower_case(look.title), with_stage_mark(document.level(), kind, tick));
    reveal_logic(editor_, Place() / "triggers" / count);
  }
}

void RulerMarks::drag(Document& document, const TimeAxis& axis) {
  if (!held_) return;

  const ImGuiIO& io = ImGui::GetIO();
  const float moved = ImGui::IsMousePosValid() ? io.MousePos.x - held_x_ : 0;
  if (!before_drag_ && std::abs(moved) >= ui::px(3)) {
    before_drag_ = document.level();
    document.begin_gesture("Move marker");
  }
  if (before_drag_ && ImGui::IsKeyPressed(ImGuiKey_Escape, false)) document.cancel_gesture();
  if (before_drag_ && document.in_gesture() && ImGui::IsMousePosValid()) {
    const double tick = rounded_to(held_->tick + moved * axis.per_pixel, axis.grain(io.KeyCtrl));
    const int whole = static_cast<int>(std::clamp<double>(tick, 0, limits::ticks));
    dragged_to_ = whole;

    // A hold goes along with its mark, and so is not in its way.
    const int steady = held_->scroll ? plan_.without_hold(held_->tick).steady_tick(whole) : whole;
    document.update_gesture(with_mark_moved(*before_drag_, *held_, steady));
  }
  if (ImGui::IsMouseDown(ImGuiMouseButton_Left)) return;

  if (before_drag_) {
    document.end_gesture();
  } else {
    reveal_logic(editor_, Place() / "triggers" / held_->triggers.front());
  }
  held_.reset();
  before_drag_.reset();
  dragged_to_.reset();
}

void RulerMarks::take_input(const TimeAxis& axis, float height, int tick) {
  Document& document = *editor_.document();
  const ImVec2 start = ImGui::GetCursorScreenPos();

  ImGui::SetCursorScreenPos({start.x, start.y + ui::px(2)});
  if (link("Marker", ui::color::accent,
           "A hold, a scroll change or a checkpoint at the previewed moment. Or right-click the "
           "ruler.",
           Icon::add)) {
    menu_tick_ = tick;
    ImGui::OpenPopup("add mark");
  }
  if (ui::begin_popup("add mark")) {
    draw_menu();
    ImGui::EndPopup();
  }

  // From the last, which is drawn on top.
  hot_.reset();
  for (std::size_t i = marks_.size(); i-- > 0;) {
    const StageMark& mark = marks_[i];
    if (!is_on_ruler(mark, axis)) continue;

    const Place first = Place() / "triggers" / mark.triggers.front();
    const ui::Scope scope(fmt::format("marker {}", mark.triggers.front() + 1));
    ImGui::SetCursorScreenPos({axis.x_of(mark.tick) - mark_reach(), start.y});
    ImGui::InvisibleButton("mark", {2 * mark_reach(), height});
    ui::record("mark");

    if (ImGui::IsItemActivated()) {
      held_ = mark;
      held_x_ = ImGui::GetIO().MousePos.x;
    }
    if (ImGui::IsItemHovered()) {
      hot_ = mark.triggers.front();
      ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
      if (ImGui::IsMouseReleased(ImGuiMouseButton_Right)) ImGui::OpenPopup("mark");
      if (!held_) {
        ui::tooltip(trigger_words(document.level(), mark.triggers.front()) + ", at " +
                        seconds_text(mark.tick),
                    "Drag to move it, or click to edit it");
      }
    }

    if (!ui::begin_popup("mark")) continue;
    if (ui::menu_item("Edit", {.icon = Icon::edit})) reveal_logic(editor_, first);
    if (ui::menu_item("Delete", {.icon = Icon::trash})) {
      document.apply("Delete marker", without_mark(document.level(), mark));
    }
    ImGui::EndPopup();
  }

  drag(document, axis);
  ImGui::SetCursorScreenPos(start);
}

bool RulerMarks::covers(const TimeAxis& axis, float left, float right) const {
  return std::ranges::any_of(marks_, [&](const StageMark& mark) {
    const float x = axis.x_of(mark.tick);
    return is_on_ruler(mark, axis) && x + mark_reach() > left && x - mark_reach() < right;
  });
}

void RulerMarks::draw_holds(const TimeAxis& axis) const {
  const std::vector<ScrollPlan::Change>& changes = plan_.changes();
  for (std::size_t i = 0; i + 1 < changes.size(); ++i) {
    const ImVec2 min{std::max(axis.x_of(changes[i].tick), axis.left), ImGui::GetItemRectMin().y};
    const ImVec2 max{std::min(axis.x_of(changes[i + 1].tick), axis.right),
                     ImGui::GetItemRectMax().y};
    if (changes[i].speed > 0 || min.x >= max.x) continue;

    ImGui::GetWindowDrawList()->AddRectFilled(min, max, ui::faded(ui::color::warning, 0.22F));
    ui::record("hold", min, max);
  }
}

void RulerMarks::draw(const TimeAxis& axis, int pointed_tick) {
  if (!hot_ && ImGui::IsItemHovered() && ImGui::IsMouseReleased(ImGuiMouseButton_Right)) {
    menu_tick_ = static_cast<int>(rounded_to(pointed_tick, axis.grain(false)));
    ImGui::OpenPopup("add mark");
  }

  draw_holds(axis);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const float top = ImGui::GetItemRectMin().y;
  const float bottom = ImGui::GetItemRectMax().y;
  for (const StageMark& mark : marks_) {
    if (!is_on_ruler(mark, axis)) continue;

    const MarkLook& look = mark_look(mark.kind);
    const float x = axis.x_of(mark.tick);
    const ImVec2 min{x - mark_reach(), top};
    const ImVec2 max{x + mark_reach() + 1, bottom - ui::px(1)};
    list.AddRectFilled(min, max, look.color, ui::px(4));
    list.AddTriangleFilled({x - ui::px(4) + 0.5F, max.y}, {x + ui::px(4) + 0.5F, max.y},
                           {x + 0.5F, max.y + ui::px(5)}, look.color);
    if (hot_ == mark.triggers.front()) list.AddRect(min, max, ui::color::text, ui::px(4));

    const std::string glyph = icon_text(look.icon);
    const ImVec2 size = ui::text_size(glyph, ui::Font::small);
    ui::draw_text(list,
                  {std::round(x + 0.5F - size.x / 2), std::round((min.y + max.y - size.y) / 2)},
                  glyph, ui::color::window, ui::Font::small);
  }
}

}  // namespace kasuri::forms
