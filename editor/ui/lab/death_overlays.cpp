#include "editor/ui/lab/death_overlays.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <span>
#include <vector>

#include "editor/document/object_edits.hpp"
#include "editor/ui/lab/lab_overlays.hpp"
#include "editor/ui/lab/lab_widgets.hpp"
#include "runtime/media/draw_list.hpp"

namespace kasuri {
namespace {

std::string death_text(const ShownDeath& shown) {
  return fmt::format("{} at {}{}{}", shown.death->cause, clock_text(shown.death->clock),
                     shown.old ? ", in an older version" : "",
                     shown.verdict == DeathVerdict::spared ? ": spared now" : "");
}

/// Deaths that share a bar, which stand together in RunsReview::deaths().
struct DeathBar {
  float x = 0;
  std::span<const ShownDeath> deaths;
};

void show_bar_tooltip(const DeathBar& bar) {
  DeathCount count;
  std::map<std::string, std::size_t> causes;
  for (const ShownDeath& shown : bar.deaths) {
    count.add(shown.verdict);
    ++causes[shown.death->cause];
  }

  std::string detail;
  for (const auto& [cause, times] : causes) {
    detail += fmt::format("{} × {}\n", times, cause);
  }
  if (count.spared > 0) detail += spared_text(count) + "\n";
  ui::tooltip(fmt::format("{} from {}", counted(count.deaths, "death"),
                          clock_text(bar.deaths.front().death->clock)),
              detail + (count.deaths > 1 ? "Click to see each in turn." : "Click to see why."));
}

}  // namespace

ImU32 death_color(const ShownDeath& shown) {
  if (shown.verdict == DeathVerdict::spared) return ui::color::success;
  return shown.old ? ui::color::as_played : ui::color::error;
}

std::string spared_text(const DeathCount& count) {
  return fmt::format("{} of {} spared", count.spared, counted(count.deaths, "death"));
}

void draw_death_marks(RunsReview& review, Canvas& canvas) {
  const Toolbox& toolbox = review.editor().toolbox;
  const bool is_free = canvas.hovered && toolbox.settings.tool == Tool::select &&
                       !toolbox.hovered() && !canvas.document.in_gesture();
  const Rect visible = canvas.view.visible();
  const ShownDeath* hot = nullptr;
  double nearest = is_free ? ui::px(6) / canvas.view.zoom : 0;

  for (const ShownDeath& shown : review.deaths()) {
    const Vec2 at = shown.death->mark.at;
    if (!visible.contains(at)) continue;

    const Color color = ui::unpacked(death_color(shown));
    const double radius = ui::px(4) / canvas.view.zoom;
    fill_circle(canvas.scene, at, 1.4 * radius, ui::unpacked(ui::faded(ui::color::field, 0.6F)));
    if (shown.verdict == DeathVerdict::spared) {
      stroke_shape(canvas.scene, Shape::circle(at, radius), {color, 1.8});
    } else {
      stroke_cross(canvas.scene, at, color, 0.65);
    }
    if (const double distance = length(at - canvas.pointer.at); distance < nearest) {
      nearest = distance;
      hot = &shown;
    }
  }
  if (hot == nullptr) return;

  canvas.sketch.add(Sketch::Label{canvas.view.to_screen(hot->death->mark.at) - Vec2{0, ui::px(12)},
                                  death_text(*hot) + "\nClick to see why",
                                  {0.5, 1},
                                  ui::unpacked(death_color(*hot))});
  const ImGuiIO& io = ImGui::GetIO();
  const double moved = length(ui::from_im(io.MousePos) - ui::from_im(io.MouseClickedPos[0]));
  if (ImGui::IsMouseReleased(0) && io.MouseDownOwnedUnlessPopupClose[0] && moved < ui::px(3))
    review.watch(*hot->run, hot->death);
}

void draw_death_bars(RunsReview& review, ImVec2 size, const std::function<float(int)>& x_of) {
  const ImVec2 min = ImGui::GetCursorScreenPos();
  const ImVec2 max{min.x + size.x, min.y + size.y};
  const bool pressed = ImGui::InvisibleButton("##deaths", size);
  ui::record("Players' deaths");
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(min, max, ui::color::field, ui::px(4));

  const float width = ui::px(6);
  std::vector<DeathBar> bars;
  std::size_t tallest = 1;
  for (const ShownDeath& shown : review.deaths()) {
    const float x = min.x + std::floor((x_of(shown.death->clock) - min.x) / width) * width;
    if (x < min.x || x >= max.x) continue;

    if (bars.empty() || bars.back().x != x) bars.push_back({x, {&shown, 0}});
    bars.back().deaths = {bars.back().deaths.data(), &shown + 1};
    tallest = std::max(tallest, bars.back().deaths.size());
  }

  const DeathBar* hot = nullptr;
  float nearest = ImGui::IsItemHovered() ? 1.5F * width : 0;
  const float bottom = max.y - ui::px(2);
  for (const DeathBar& bar : bars) {
    const auto deaths = static_cast<float>(bar.deaths.size());
    const float height =
        std::max(ui::px(3), (size.y - ui::px(4)) * deaths / static_cast<float>(tallest));
    float y = bottom;
    for (const ImU32 color : {ui::color::error, ui::color::as_played, ui::color::success}) {
      const auto share = static_cast<float>(std::ranges::count(bar.deaths, color, death_color));
      const float top = y - height * share / deaths;
      if (share > 0) list.AddRectFilled({bar.x, top}, {bar.x + width - ui::px(1), y}, color);
      y = top;
    }
    ui::record(fmt::format("Deaths {}", &bar - bars.data() + 1), {bar.x, min.y},
               {bar.x + width, max.y});

    if (const float away = std::abs(ImGui::GetIO().MousePos.x - bar.x - width / 2);
        away < nearest) {
      nearest = away;
      hot = &bar;
    }
  }
  if (hot == nullptr) return;

  list.AddRectFilled({hot->x, min.y}, {hot->x + width - ui::px(1), max.y},
                     ui::faded(ui::color::text, 0.25F));
  ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
  show_bar_tooltip(*hot);
  if (pressed) review.watch_next(hot->deaths);
}

void draw_spared_card(const RunsReview& review) {
  const bool is_covered =
      ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopupId | ImGuiPopupFlags_AnyPopupLevel);
  if (!review.differs() || review.deaths().empty() || is_covered) return;
  if (review.editor().document() == nullptr) return;

  const std::string text = "Players: " + spared_text(review.count());
  const Rect canvas = review.editor().workspace.view().screen;
  const Vec2 half = ui::from_im(ui::text_size(text, ui::Font::strong)) / 2;
  const Vec2 middle{canvas.center().x, canvas.max.y - half.y - ui::px(16)};
  const Rect plate = Rect::around(middle, half + Vec2{ui::px(12), ui::px(6)});

  ImDrawList& list = *ImGui::GetForegroundDrawList();
  list.AddRectFilled(ui::to_im(plate.min), ui::to_im(plate.max),
                     ui::faded(ui::color::raised, 0.96F), ui::px(7));
  const ImU32 ink = review.count().spared > 0 ? ui::color::success : ui::color::text;
  ui::draw_text(list, ui::to_im(middle - half), text,
                ui::faded(ink, review.is_judging() || review.progress() ? 0.65F : 1),
                ui::Font::strong);
  ui::record(text, ui::to_im(plate.min), ui::to_im(plate.max));
}

}  // namespace kasuri
