#include "editor/ui/playtest/playtest_panel.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "editor/ui/lab/lab_widgets.hpp"
#include "shared/text/text.hpp"

namespace kasuri {
namespace {

constexpr std::array play_speeds{0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0};

void draw_invitation(PlayHost& host) {
  const Recording* run = host.run();
  const float width = run != nullptr ? ui::px(392) : ui::px(250);
  ui::empty_state(Icon::history,
                  run != nullptr ? "Last run: " + outcome_text(*run) : "Every playtest is recorded",
                  "Rewind to any hit, see why it hit, and retune it.");

  ImGui::SetCursorPosX(ImGui::GetCursorPosX() +
                       std::max(0.0F, (ImGui::GetContentRegionAvail().x - width) / 2));
  if (ui::button(
          "Play now",
          {.icon = Icon::play, .look = ui::Look::primary, .tooltip = "F5", .width = ui::px(110)})) {
    host.editor().commands.run("play.start");
  }
  ImGui::SameLine();
  if (ui::button("Watch a bot", {.icon = Icon::bot, .tooltip = "F6", .width = ui::px(134)})) {
    host.editor().commands.run("play.expert");
  }
  if (run == nullptr) return;

  ImGui::SameLine();
  if (ui::button("Reopen run", {.icon = Icon::history, .width = ui::px(136)}))
    host.editor().commands.run("lab.reopen");
}

void draw_transport(PlayHost& host) {
  Playtest& playtest = *host.playtest();
  const auto key = [&](const char* name, Icon icon, const char* command, bool enabled = true) {
    if (ui::icon_button(name, icon, false, enabled)) host.editor().commands.run(command);
    ImGui::SameLine(0, 0);
  };

  const bool begun = playtest.tick() > playtest.recording().first_tick();
  const bool goes_on = !playtest.game().world().over();
  key("Previous mark  ( [ )", Icon::first, "lab.previous_mark", begun);
  key("Step back  ( , )", Icon::step_back, "play.step_back", begun);
  key(playtest.paused() ? "Go on  (F9)" : "Pause  (F9)",
      playtest.paused() ? Icon::play : Icon::pause, "play.pause", goes_on);
  key("Step on  ( . )", Icon::step_forward, "play.step", goes_on);
  key("Next mark  ( ] )", Icon::last, "lab.next_mark", !playtest.live());

  ImGui::SameLine();
  double& speed = playtest.game().speed;
  if (ui::begin_combo("Speed", number_text(speed) + "×", ui::px(66))) {
    for (const double each : play_speeds) {
      if (ui::selectable(number_text(each) + "×", each == speed)) speed = each;
    }
    ImGui::EndCombo();
  }

  ImGui::SameLine(0, ui::px(10));
  const float left = ImGui::GetCursorPosX();
  ImGui::AlignTextToFramePadding();
  ui::label(fmt::format("Tick {}", playtest.tick_shown()), ui::color::text, ui::Font::strong);
  ImGui::SameLine();
  ImGui::SetCursorPosX(std::max(ImGui::GetCursorPosX(), left + ui::px(74)));
  ui::label(clock_text(playtest.tick_shown()), ui::color::faint);
  ImGui::SameLine();
  ImGui::SetCursorPosX(std::max(ImGui::GetCursorPosX(), left + ui::px(124)));
}

void draw_state(const Playtest& playtest) {
  const World& world = playtest.shown().world();
  if (world.over()) {
    const char* word = world.outcome == Outcome::won ? "Won"
                       : world.fault.empty()         ? "Lost"
                                                     : "Stopped";
    ui::chip(word, world.outcome == Outcome::won ? ui::color::success : ui::color::error);
  } else if (playtest.paused()) {
    ui::chip("Paused", ui::color::dim);
  } else if (!playtest.live()) {
    ui::chip("Replaying", ui::color::accent);
  } else {
    ui::chip(playtest.bot_name().empty() ? "Recording" : playtest.bot_name() + " bot",
             ui::color::success);
  }

  if (playtest.recording().log().tunings.empty()) return;
  ImGui::SameLine();
  ui::chip("Edited in play", ui::color::what_if);
  ui::tooltip("Edited in play", *playtest.recording().why_no_replay());
}

void draw_run_menu(PlayHost& host) {
  if (ui::icon_button("More about this run", Icon::more)) ImGui::OpenPopup("run");
  if (!ui::begin_popup("run")) return;

  const auto item = [&](const char* label, const char* command, const ui::ItemStyle& style) {
    if (ui::menu_item(label, style)) host.editor().commands.run(command);
  };
  const Playtest& playtest = *host.playtest();
  item("Let the expert bot go on", "play.expert", {.icon = Icon::bot, .shortcut = "F6"});
  item("Let the novice bot go on", "play.novice", {.icon = Icon::bot});
  ImGui::Separator();
  item("Re-run from the start", "lab.rerun",
       {.icon = Icon::history, .enabled = playtest.outdated()});
  host.editor().commands.draw_item("play.counters");
  item("Restart with another seed", "play.reseed", {.icon = Icon::restart});
  item("Save run as replay…", "lab.save_replay",
       {.icon = Icon::save, .enabled = !playtest.recording().why_no_replay()});
  ImGui::Separator();
  item("Pause on death", "play.pause_on_death",
       {.checked = host.is_on(lab_setting::pause_on_death)});
  item("Show trail and deaths", "lab.trail", {.checked = host.is_on(lab_setting::trail)});
  item("Mute", "play.mute", {.checked = host.is_on(lab_setting::muted)});
  ImGui::EndPopup();
}

void draw_run_actions(PlayHost& host) {
  const Playtest& playtest = *host.playtest();
  const float button = ui::px(104);
  const float width = button + ImGui::GetFrameHeight() + ImGui::GetStyle().ItemSpacing.x;
  ImGui::SameLine();
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() +
                       std::max(0.0F, ImGui::GetContentRegionAvail().x - width));

  const bool playing = playtest.live() && !playtest.paused() && playtest.bot_name().empty();
  if (ui::button("Take over",
                 {.icon = Icon::gamepad,
                  .tooltip = "Play on from this tick, and forget what came after it (T)",
                  .enabled = !playing,
                  .width = button})) {
    host.editor().commands.run("play.take_over");
  }
  ImGui::SameLine();
  draw_run_menu(host);
}

}  // namespace

void draw_playtest_panel(PlayHost& host, RunTimeline& timeline) {
  if (host.opening().active()) {
    if (ui::progress_with_cancel(host.opening().progress().fraction(), "Preparing the run"))
      host.stop();
    return;
  }
  if (host.playtest() == nullptr) {
    draw_invitation(host);
    return;
  }

  draw_transport(host);
  draw_state(*host.playtest());
  if (host.is_as_played()) {
    ImGui::SameLine();
    ui::chip("As played", ui::color::what_if);
    ui::tooltip("The level has changed since this run",
                "It is shown as it was played. An edit runs it again on the level as it is now.");
  }
  draw_run_actions(host);
  timeline.draw(host);
}

double next_play_speed(double speed, int direction) {
  const std::ptrdiff_t index = std::ranges::lower_bound(play_speeds, speed) - play_speeds.begin();
  const std::ptrdiff_t last = std::ssize(play_speeds) - 1;
  return play_speeds[static_cast<std::size_t>(
      std::clamp<std::ptrdiff_t>(index + direction, 0, last))];
}

}  // namespace kasuri
