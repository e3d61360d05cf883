#include "editor/ui/lab/deaths_lane.hpp"

#include "editor/ui/lab/death_overlays.hpp"
#include "editor/ui/lab/lab_widgets.hpp"

namespace kasuri {

void draw_deaths_lane(Editor& editor, const forms::TimeAxis& axis) {
  RunsReview& review = runs_review_of(editor);
  if (review.deaths().empty()) return;

  const ImVec2 at = ImGui::GetCursorScreenPos();
  const float height = ui::px(26);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  ui::draw_mark_sign(list, {at.x + ui::px(10), at.y + height / 2}, MarkKind::death, ui::px(5),
                     ui::color::error);
  ui::draw_text(list, {at.x + ui::px(26), at.y + ui::px(4)}, "Players", ui::color::dim);

  const float left = axis.left - ui::px(10);
  ImGui::SetCursorScreenPos({left, at.y});
  const ui::Scope scope("Players");
  draw_death_bars(review, {axis.right - left, height}, [&](int tick) { return axis.x_of(tick); });
}

int end_of_deaths_lane(Editor& editor) {
  const std::vector<ShownDeath>& deaths = runs_review_of(editor).deaths();
  return deaths.empty() ? 0 : deaths.back().death->clock + ticks_per_second;
}

}  // namespace kasuri
