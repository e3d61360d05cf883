#include "editor/ui/lab/logic_page.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "editor/lab/logic_words.hpp"

namespace kasuri {
namespace {

/// A trigger that has fired glows for this long.
constexpr int glow_ticks = 45;

/// A plate that can be clicked, with the cursor left below it.
bool logic_plate(std::string_view name, ImVec2 size, bool chosen) {
  const bool pressed = ImGui::InvisibleButton("##plate", size);
  ui::record(name);
  const ImU32 fill = chosen                   ? ui::color::selected
                     : ImGui::IsItemHovered() ? ui::color::control
                                              : ui::color::raised;
  ImGui::GetWindowDrawList()->AddRectFilled(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), fill,
                                            ui::px(5));
  return pressed;
}

/// Along the foot of the last plate.
void draw_share(double share, ImU32 color) {
  const ImVec2 min{ImGui::GetItemRectMin().x + ui::px(8), ImGui::GetItemRectMax().y - ui::px(4)};
  const float width = ImGui::GetItemRectSize().x - ui::px(16);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(min, {min.x + width, min.y + ui::px(2)}, ui::faded(color, 0.16F));
  list.AddRectFilled(min, {min.x + width * static_cast<float>(share), min.y + ui::px(2)}, color);
}

void draw_counter_tiles(const Stage& stage, const World& world, LogicFocus& focus) {
  const ImVec2 size{std::max(ui::shared_width(2), ui::px(40)), ui::px(26)};
  ImDrawList& list = *ImGui::GetWindowDrawList();
  for (std::size_t i = 0; i < stage.counter_names.size(); ++i) {
    const std::string& name = stage.counter_names[i];
    if (i % 2 == 1) ImGui::SameLine();
    const ImVec2 min = ImGui::GetCursorScreenPos();
    const ui::Scope scope(i);
    if (logic_plate("Counter " + name, size, i == focus.counter_in(stage))) focus.counter = name;
    ui::tooltip(name, "Click to plot it on the timeline.");

    const double now = world.readings().counter(i);
    const std::string value = counted_text(now);
    const ImVec2 extent = ui::text_size(value, ui::Font::strong);
    const float top = min.y + (size.y - extent.y) / 2 - ui::px(1);
    const ImU32 color = ui::counter_color(stage, i);
    list.AddCircleFilled({min.x + ui::px(11), min.y + size.y / 2}, ui::px(3), color);
    ui::draw_text(list, {min.x + ui::px(20), top}, ui::elided(name, size.x - extent.x - ui::px(32)),
                  ui::color::dim);
    ui::draw_text(list, {min.x + size.x - extent.x - ui::px(8), top}, value, ui::color::text,
                  ui::Font::strong);
    if (i < first_own_counter) continue;

    const Counter& counter = stage.settings.counters[i - first_own_counter].second;
    const double least = counter.min.value_or(0);
    if (counter.max && *counter.max > least)
      draw_share(std::clamp((now - least) / (*counter.max - least), 0.0, 1.0), color);
  }
}

/// One line, or two that part at a space.
std::vector<std::string_view> caption_lines(std::string_view text, float width) {
  std::size_t end = text.size();
  while (end != text.npos && end > 0 &&
         ui::text_size(text.substr(0, end), ui::Font::small).x > width) {
    end = text.rfind(' ', end - 1);
  }
  if (end >= text.size()) return {text};
  return {text.substr(0, end), text.substr(end + 1)};
}

/// Returns whether it was clicked.
bool draw_trigger_row(const Playtest& playtest, const Stage& stage, const World& world,
                      std::size_t index, const LogicNote* last, bool chosen) {
  const ImVec2 min = ImGui::GetCursorScreenPos();
  const float width = std::max(ImGui::GetContentRegionAvail().x, ui::px(80));
  const float room = width - ui::px(38);
  const TriggerStanding standing = standing_of(playtest.recording(), stage, world, index);
  const std::vector<std::string_view> lines = caption_lines(standing.text, room);
  const ImVec2 size{width, ui::px(lines.size() > 1 ? 57 : 42)};
  const std::string name = trigger_name(stage, index);
  const bool pressed = logic_plate(name, size, chosen);
  if (!ImGui::IsItemVisible()) return pressed;
  if (world.taken_back > 0)
    ui::tooltip(name,
                "Its count is of the stage as it now stands, after the return to a checkpoint.");

  const bool denied = last != nullptr && last->kind == LogicNote::Kind::denied;
  const bool missed = !standing.can_fire && standing.fired == 0;
  ImDrawList& list = *ImGui::GetWindowDrawList();
  if (last != nullptr && last->kind == LogicNote::Kind::fired &&
      world.tick - last->tick < glow_ticks && !chosen) {
    const float left = 1 - static_cast<float>(world.tick - last->tick) / glow_ticks;
    list.AddRectFilled(min, ImGui::GetItemRectMax(), ui::faded(ui::color::trigger, 0.22F * left),
                       ui::px(5));
  }
  if (standing.share) draw_share(*standing.share, ui::faded(ui::color::trigger, 0.8F));

  const Icon icon = denied || missed     ? Icon::close
                    : !standing.can_fire ? Icon::check
                    : standing.fired > 0 ? Icon::bolt
                                         : Icon::clock;
  const ImU32 ink = denied || missed     ? ui::color::warning
                    : standing.fired > 0 ? ui::color::trigger
                                         : ui::color::faint;
  ui::draw_icon(list, {min.x + ui::px(15), min.y + ui::px(13)}, icon, ink);

  const std::string count = standing.fired > 0 ? fmt::format("fired {}×", standing.fired)
                            : denied           ? "\"if\" was false"
                                               : "";
  const float left = min.x + ui::px(30);
  ui::draw_caption(list, {min.x + size.x - ui::px(8), min.y + ui::px(13)}, {1, 0.5F}, count,
                   standing.fired > 0 ? ui::color::trigger : ink);
  ui::draw_text(list, {left, min.y + ui::px(4)},
                ui::elided(name, room - ui::text_size(count, ui::Font::small).x - ui::px(6)));

  for (std::size_t i = 0; i < lines.size(); ++i) {
    ui::draw_caption(list, {left, min.y + ui::px(21 + 15 * static_cast<float>(i))}, {},
                     ui::elided_caption(lines[i], room));
  }
  return pressed;
}

/// As ui::fact(), with a narrow column of names.
void story_line(std::string_view name, std::string_view text, ImU32 color = ui::color::text) {
  if (text.empty()) return;

  const float left = ImGui::GetCursorPosX();
  ui::label(name, ui::color::faint);
  ImGui::SameLine();
  ImGui::SetCursorPosX(left + ui::px(48));
  ui::paragraph(text, color);
}

void draw_story(const TriggerStory& story) {
  const bool fired = story.verdict == LogicNote::Kind::fired;
  const ImU32 ink = fired ? ui::color::trigger : ui::color::warning;
  ui::label(story.headline, ink, ui::Font::strong);
  story_line("When", story.event);
  story_line("If", story.condition);
  story_line("", story.readings, ink);
  for (std::size_t i = 0; i < story.deeds.size(); ++i) {
    story_line(i == 0 ? "Then" : "", story.deeds[i]);
  }
  story_line("", story.changes, ink);
  if (!story.remark.empty()) ui::paragraph(story.remark);
}

/// For a trigger that has had no occasion yet.
void draw_intent(const Trigger& trigger) {
  story_line("When", awaited_text(trigger.when), ui::color::dim);
  story_line("If", trigger.condition, ui::color::dim);
  for (std::size_t i = 0; i < trigger.actions.size(); ++i) {
    story_line(i == 0 ? "Then" : "",
               deed_text(trigger.actions[i], trigger.when.button ? "the player" : "that object"),
               ui::color::dim);
  }
}

/// Returns the tick to go to, if a button was pressed.
std::optional<int> draw_occasion_buttons(const Playtest& playtest, const Stage& stage,
                                         std::size_t trigger, const LogicNote* last) {
  const Recording& recording = playtest.recording();
  const LogicNote* earlier =
      last != nullptr ? verdict_beside(recording, stage, trigger, last->tick, -1) : nullptr;
  const LogicNote* later = verdict_beside(recording, stage, trigger, playtest.tick(), 1);
  if (last == nullptr && later == nullptr) return std::nullopt;

  std::optional<int> tick;
  if (ui::icon_button("Its occasion before", Icon::chevron_left, false, earlier != nullptr) &&
      earlier != nullptr) {
    tick = earlier->tick;
  }
  ImGui::SameLine(0, ui::px(2));
  const bool is_behind = last != nullptr && last->tick < playtest.tick();
  const std::string label = last == nullptr
                                ? "No occasion yet"
                                : fmt::format("{} tick {}", is_behind ? "Go to" : "On", last->tick);
  if (ui::button(label, {.enabled = is_behind, .width = -ImGui::GetFrameHeight() - ui::px(10)}) &&
      is_behind) {
    tick = last->tick;
  }
  ImGui::SameLine(0, ui::px(2));
  if (ui::icon_button("Its next occasion", Icon::chevron_right, false, later != nullptr) &&
      later != nullptr) {
    tick = later->tick;
  }
  return tick;
}

}  // namespace

std::string ui::elided_caption(std::string_view text, float width) {
  // Cutting goes by the body's font, which is the wider.
  const float own = text_size(text, Font::small).x;
  return own <= width ? std::string(text)
                      : elided(text, width * text_size(text).x / std::max(own, 1.0F));
}

ImU32 ui::counter_color(const Stage& stage, std::size_t counter) {
  constexpr std::array palette{IM_COL32(255, 216, 110, 255), IM_COL32(255, 128, 150, 255),
                               IM_COL32(110, 190, 255, 255), IM_COL32(130, 224, 140, 255),
                               IM_COL32(255, 166, 100, 255), IM_COL32(190, 160, 255, 255)};
  const std::optional<Color> own =
      counter < first_own_counter
          ? std::nullopt
          : stage.settings.counters[counter - first_own_counter].second.color;
  return own ? packed(*own) : palette[counter % palette.size()];
}

void LogicPage::draw(PlayHost& host, LogicFocus& focus) {
  Playtest* playtest = host.playtest();
  if (playtest == nullptr) {
    ui::empty_state(Icon::bolt, "Why did it fire?",
                    "Play with F5, and watch the counters and triggers here.");
    return;
  }

  // Shared, since a button below may go to where another stage holds.
  const SharedStage stage = playtest->game().shared_stage();
  const World& world = playtest->game().world();
  draw_counter_tiles(*stage, world, focus);
  if (stage->triggers.empty()) {
    ui::empty_state(Icon::bolt, "No triggers", "Add some in the Logic panel.");
    return;
  }

  ImGui::Spacing();
  const std::vector<const LogicNote*> last =
      last_verdicts(playtest->recording(), *stage, world.tick);
  if (ui::begin_child("triggers", {0, std::max(ImGui::GetContentRegionAvail().y, ui::px(200))})) {
    for (std::size_t i = 0; i < last.size() && playtest->game().shared_stage() == stage; ++i) {
      const ui::Scope scope(i);
      const bool chosen = focus.trigger == i;
      const float top = ImGui::GetCursorPosY();
      if (draw_trigger_row(*playtest, *stage, world, i, last[i], chosen)) {
        focus.trigger = chosen ? std::nullopt : std::optional(i);
        reveal();
        host.editor().frames.redraw();
      }
      if (!chosen) continue;

      draw_details(host, i, last[i]);
      if (reveals_ == 0) continue;
      --reveals_;
      const float least = ImGui::GetCursorPosY() - ImGui::GetWindowHeight();
      ImGui::SetScrollY(std::min(std::max(ImGui::GetScrollY(), least), top));
      host.editor().frames.redraw();
    }
  }
  ImGui::EndChild();
}

void LogicPage::draw_details(PlayHost& host, std::size_t trigger, const LogicNote* last) {
  Playtest& playtest = *host.playtest();
  const Recording& recording = playtest.recording();
  const Stage& stage = playtest.game().stage();
  ImGui::Indent(ui::px(8));

  // In play, a trigger that has an occasion on every tick would cost a seek on every frame.
  const bool is_told = last != nullptr && told_ == *last &&
                       stage_.lock() == recording.log().stage &&
                       (revision_ == playtest.revision() || !playtest.paused());
  if (last != nullptr && !is_told && playtest.paused() && !playtest.scrubbing()) {
    story_ = story_of(recording, *last);
    told_ = *last;
    stage_ = recording.log().stage;
    revision_ = playtest.revision();
    draw_story(story_);
  } else if (is_told) {
    draw_story(story_);
  } else {
    draw_intent(stage.settings.triggers[trigger]);
    if (last != nullptr && !playtest.paused()) ui::paragraph("Pause with F9 to see why.");
  }

  if (const std::optional<int> tick = draw_occasion_buttons(playtest, stage, trigger, last)) {
    playtest.seek(*tick);
    host.editor().frames.redraw();
  }
  ImGui::Unindent(ui::px(8));
  ImGui::Spacing();
}

}  // namespace kasuri
