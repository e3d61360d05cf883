#include "editor/ui/lab/misses_page.hpp"

#include <fmt/core.h>

#include "editor/ui/lab/lab_widgets.hpp"

namespace kasuri {
namespace {

std::string threshold_text(const NearMiss& miss) {
  if (is_outline(miss.place))
    return fmt::format("hits if grown by {} px", rounded_text(miss.hits_above));
  if (miss.hits_above == 0 && miss.gap > 0) return "passed corner to corner";
  return fmt::format("hits above {} {} (now {})", miss.measure, rounded_text(miss.hits_above),
                     rounded_text(miss.value));
}

bool draw_miss_row(const NearMiss& miss, bool examined) {
  const ImVec2 min = ImGui::GetCursorScreenPos();
  const ImVec2 size{std::max(ImGui::GetContentRegionAvail().x, ui::px(80)), ui::px(42)};
  const bool pressed = ImGui::InvisibleButton("##miss", size);
  ui::record("Near miss");
  ui::tooltip(miss.place.text(), "Click to go to this moment.");

  ImDrawList& list = *ImGui::GetWindowDrawList();
  const ImU32 plate = examined                 ? ui::color::selected
                      : ImGui::IsItemHovered() ? ui::color::control
                                               : ui::color::raised;
  list.AddRectFilled(min, {min.x + size.x, min.y + size.y}, plate, ui::px(5));

  const float left = min.x + ui::px(8);
  const float middle = min.x + ui::px(72);
  const float room = size.x - ui::px(76);
  ui::draw_text(list, {left, min.y + ui::px(5)}, rounded_text(miss.gap) + " px",
                miss.gap < 1 ? ui::color::warning : ui::color::text, ui::Font::strong);
  ui::draw_caption(list, {left, min.y + ui::px(23)}, {}, clock_text(miss.tick), ui::color::faint);
  ui::draw_text(list, {middle, min.y + ui::px(5)},
                ui::elided(fmt::format("{} and {}", miss.type, miss.other_type), room));
  ui::draw_caption(list, {middle, min.y + ui::px(23)}, {}, threshold_text(miss));
  return pressed;
}

}  // namespace

void MissesPage::draw(PlayHost& host) {
  const Playtest* playtest = host.playtest();
  if (playtest == nullptr || (playtest->live() && !playtest->paused())) {
    ui::empty_state(Icon::target, "Near misses",
                    playtest == nullptr
                        ? "Play with F5, and pause: the run's closest calls are listed here."
                        : "Pause with F9 to list the closest calls of this run.");
    return;
  }

  const RunLog& log = playtest->recording().log();
  if (stage_.lock() != log.stage || revision_ != playtest->revision()) {
    stage_ = log.stage;
    revision_ = playtest->revision();
    search_.start(near_misses(log));
  }
  if (std::optional<std::vector<NearMiss>> found = search_.take()) misses_ = std::move(*found);

  ui::segmented("Whose", whose_, {"The player's", "Others"}, -1);
  if (search_.active()) {
    ui::progress_bar(search_.progress().fraction(), "Searching the run");
    host.editor().frames.redraw();
    return;
  }

  std::size_t listed = 0;
  for (const NearMiss& miss : misses_) {
    if (miss.player != (whose_ == 0)) continue;

    const ui::Scope scope(listed++);
    const bool examined = playtest->explanation() && playtest->explanation()->tick == miss.tick;
    if (draw_miss_row(miss, examined)) {
      host.examine(miss.pair, miss.tick);
      host.wants_why = false;
    }
  }
  if (listed == 0) {
    ui::empty_state(Icon::target, "No near misses",
                    fmt::format("Nothing passed within {} px without hitting.", near_miss_reach));
  }
}

}  // namespace kasuri
