#include "editor/ui/playtest/play_card.hpp"

#include <fmt/core.h>

#include <functional>

#include "editor/document/number_text.hpp"
#include "editor/ui/lab/lab_widgets.hpp"

namespace kasuri {
namespace {

struct CardAction {
  const char* label;
  Icon icon;
  std::function<void()> run;
};

struct PlayCard {
  std::string kicker;  ///< What kind of news it is.
  std::string title;
  ImU32 color = ui::color::text;
  std::vector<std::string> lines;
  std::vector<CardAction> actions;
  std::optional<double> progress;
};

std::string future_text(const Future& future) {
  return future.death ? fmt::format("Dies on tick {}", *future.death) : "Survives";
}

PlayCard what_if_card(const WhatIf& ghosts) {
  return {"WHAT IF, FROM HERE",
          future_text(ghosts.after),
          ghosts.after.death ? ui::color::error : ui::color::success,
          {"As played: " + future_text(ghosts.before),
           "Solid trails are the what-if, and dashed ones as played."}};
}

CardAction command_action(const PlayHost& host, const char* label, Icon icon, const char* command) {
  return {label, icon, [&host, command] { host.editor().commands.run(command); }};
}

PlayCard retuning_card(PlayHost& host, const Retuning& retuning) {
  Playtest& playtest = *host.playtest();
  PlayCard card{"THE SAME INPUTS, RE-RUN", retuning.new_outcome};
  if (retuning.deaths_spared != 0)
    card.color = retuning.deaths_spared > 0 ? ui::color::success : ui::color::error;
  if (!retuning.divergence) {
    card.lines = {"No event of the run differs."};
    return card;
  }

  const Divergence& differs = *retuning.divergence;
  card.lines = {"Was: " + retuning.old_outcome,
                differs.after.empty()
                    ? fmt::format("Gone from tick {}: {}", differs.tick, differs.before)
                    : fmt::format("New on tick {}: {}", differs.tick, differs.after)};
  if (retuning.deaths_spared != 0 && first_death(playtest.recording().marks()) != nullptr) {
    const int change = std::abs(retuning.deaths_spared);
    card.lines.insert(card.lines.begin(), "Now: " + card.title);
    card.title = fmt::format("{} {} {}", change, change == 1 ? "death" : "deaths",
                             retuning.deaths_spared > 0 ? "fewer" : "more");
  }
  if (!playtest.paused()) return card;

  card.actions.push_back({"Watch it", Icon::play, [&playtest, tick = differs.tick] {
                            playtest.seek(tick - ticks_per_second);
                            playtest.resume();
                          }});
  if (differs.bounce) {
    card.lines.emplace_back("After a changed bounce, the recorded bar motion means little.");
    card.actions.push_back({"Let a bot go on", Icon::bot, [&playtest, tick = differs.tick] {
                              playtest.seek(tick);
                              playtest.take_over("expert");
                            }});
  } else if (playtest.live() && !playtest.game().world().over()) {
    card.actions.push_back(
        command_action(host, "Play on from here", Icon::gamepad, "play.take_over"));
  }
  return card;
}

PlayCard trial_card(PlayHost& host, const TrialValue& trial) {
  const auto keep = [&host, trial] {
    Document& document = *host.editor().document();
    document.apply(
        "Set " + trial.place.text(),
        with_measure(document.level(), trial.place, trial.value).value_or(document.level()));
  };
  return {"A POINT OF THE SWEEP",
          "Trying " + short_number(trial.value),
          ui::color::what_if,
          {trial.place.text(), "The level itself is unchanged."},
          {{"Keep this value", Icon::check, keep}}};
}

PlayCard ending_card(PlayHost& host, const Recording& recording) {
  const World& last = recording.last();
  PlayCard card{"END OF THE RUN", outcome_text(recording), ui::color_of(last.outcome)};
  if (!last.fault.empty()) card.lines.push_back(last.fault);
  if (first_death(recording.marks()) != nullptr) {
    card.actions.push_back(command_action(host, "See why", Icon::crosshairs, "lab.last_death"));
  }
  card.actions.push_back(command_action(host, "Play again", Icon::restart, "play.restart"));
  if (last.outcome == Outcome::won && !recording.why_no_replay()) {
    card.actions.push_back(command_action(host, "Save as replay…", Icon::save, "lab.save_replay"));
  }
  return card;
}

std::optional<PlayCard> card_for(PlayHost& host) {
  Playtest& playtest = *host.playtest();
  if (!host.edit_trouble().empty()) {
    return PlayCard{"THE LAST EDIT", "Cannot be played", ui::color::error, {host.edit_trouble()}};
  }
  if (playtest.rerunning()) {
    return PlayCard{"THE SAME INPUTS",
                    "Re-running",
                    ui::color::what_if,
                    {},
                    {{"Cancel", Icon::close, [&playtest] { playtest.cancel_rerun(); }}},
                    playtest.rerun_fraction()};
  }
  if (playtest.ghosts() && playtest.shown().world().over()) {
    return PlayCard{"WHAT IF",
                    "Let go to re-run",
                    ui::color::what_if,
                    {"The run is over at this tick. Rewind to see what would follow."}};
  }
  if (playtest.ghosts()) return what_if_card(*playtest.ghosts());
  if (host.trial()) return trial_card(host, *host.trial());
  if (playtest.retuning()) return retuning_card(host, *playtest.retuning());
  if (playtest.shown().world().over()) return ending_card(host, playtest.recording());
  return std::nullopt;
}

}  // namespace

Rect draw_play_card(PlayHost& host, const Canvas& canvas) {
  const std::optional<PlayCard> card = card_for(host);
  if (!card) return {};

  const float padding = ui::px(10);
  const float width = ui::px(166);
  const Vec2 corner = canvas.view.screen.min + Vec2{ui::px(10), ui::px(10)};
  const ui::Scope scope("Card");

  // Its plate is drawn behind it once its height is known.
  ImDrawList& list = *ImGui::GetWindowDrawList();
  ImDrawListSplitter layers;
  layers.Split(&list, 2);
  layers.SetCurrentChannel(&list, 1);
  ImGui::SetCursorScreenPos(ui::to_im(corner + Vec2{padding + ui::px(2), padding}));
  ImGui::BeginGroup();
  ImGui::PushTextWrapPos(ImGui::GetCursorPosX() + width);
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {ui::px(6), ui::px(5)});

  ui::label(card->kicker, ui::color::faint, ui::Font::small);
  ui::label(card->title, card->color, ui::Font::strong);
  for (const std::string& line : card->lines) {
    ui::label(line, ui::color::dim, ui::Font::small);
  }
  if (card->progress) ui::progress_bar(*card->progress, {}, width);

  const CardAction* chosen = nullptr;
  for (const CardAction& action : card->actions) {
    const bool first = &action == card->actions.data() && !card->progress;
    if (ui::button(action.label, {.icon = action.icon,
                                  .look = first ? ui::Look::primary : ui::Look::normal,
                                  .width = width})) {
      chosen = &action;
    }
  }
  ImGui::PopStyleVar();
  ImGui::PopTextWrapPos();
  ImGui::EndGroup();

  const Rect plate{
      corner, {corner.x + width + 2 * padding + ui::px(2), ImGui::GetItemRectMax().y + padding}};
  layers.SetCurrentChannel(&list, 0);
  list.AddRectFilled(ui::to_im(plate.min), ui::to_im(plate.max),
                     ui::faded(ui::color::raised, 0.96F), ui::px(7));
  list.AddRect(ui::to_im(plate.min), ui::to_im(plate.max), ui::faded(card->color, 0.45F),
               ui::px(7));
  layers.Merge(&list);

  if (chosen != nullptr) {
    chosen->run();
    host.editor().frames.redraw();
  }
  return plate;
}

}  // namespace kasuri
