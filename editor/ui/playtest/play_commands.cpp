#include "editor/ui/playtest/play_commands.hpp"

#include "editor/ui/playtest/playtest_panel.hpp"

namespace kasuri {
namespace {

void hand_to_bot(PlayHost& host, const char* bot) {
  if (host.playtest() != nullptr) {
    host.playtest()->take_over(bot);
  } else {
    host.start({{}, bot, std::nullopt});
  }
}

void add_running_commands(std::vector<Command>& commands, PlayHost& host) {
  const auto playing = [&host] { return host.playtest() != nullptr; };
  const auto center = Command::Toolbar::center;

  commands.push_back({.id = "play.start",
                      .label = "Play",
                      .menu = Menu::play,
                      .order = 100,
                      .shortcuts = {"F5"},
                      .icon = Icon::play,
                      .help = "Play the level as it would be saved. No save is needed.",
                      .toolbar = center,
                      .run = [&host] { host.start(); }});
  commands.push_back(
      {.id = "play.pause",
       .label = "Pause",
       .menu = Menu::play,
       .order = 110,
       .shortcuts = {"F9"},
       .icon = Icon::pause,
       .help = "Pause, or go on.",
       .toolbar = center,
       .enabled = playing,
       .checked = [&host] { return host.playtest() != nullptr && host.playtest()->paused(); },
       .run =
           [&host] {
             Playtest& playtest = *host.playtest();
             playtest.paused() ? playtest.resume() : playtest.pause();
           }});
  commands.push_back({.id = "play.step",
                      .label = "Step",
                      .menu = Menu::play,
                      .order = 120,
                      .shortcuts = {"F10", "."},
                      .icon = Icon::step_forward,
                      .help = "Play one tick.",
                      .toolbar = center,
                      .repeats = true,
                      .enabled = playing,
                      .run = [&host] { host.playtest()->step(); }});
  commands.push_back({.id = "play.restart",
                      .label = "Restart",
                      .menu = Menu::play,
                      .order = 130,
                      .shortcuts = {"Shift+F5"},
                      .icon = Icon::restart,
                      .help = "Begin a new run.",
                      .toolbar = center,
                      .enabled = playing,
                      .run = [&host] { host.restart(); }});
  commands.push_back({.id = "play.stop",
                      .label = "Stop",
                      .menu = Menu::play,
                      .order = 140,
                      .icon = Icon::stop,
                      .help = "Go back to editing (Esc).",
                      .toolbar = center,
                      .enabled = playing,
                      .run = [&host] { host.stop(); }});
  commands.push_back(
      {.id = "play.reseed",
       .label = "Restart with another seed",
       .menu = Menu::play,
       .order = 150,
       .help = "Begin a new run with other random draws.",
       .enabled = playing,
       .run = [&host] { host.restart(host.playtest()->recording().log().start.seed + 1); }});

  commands.push_back({.id = "play.take_over",
                      .label = "Take over",
                      .menu = Menu::play,
                      .order = 300,
                      .shortcuts = {"T"},
                      .icon = Icon::gamepad,
                      .help = "Play on from this tick, and forget what came after it.",
                      .enabled = playing,
                      .run = [&host] { host.playtest()->take_over(); }});
  commands.push_back({.id = "play.expert",
                      .label = "Let the expert bot play",
                      .menu = Menu::play,
                      .order = 310,
                      .shortcuts = {"F6"},
                      .icon = Icon::bot,
                      .help = "From the start, or on from this tick.",
                      .run = [&host] { hand_to_bot(host, "expert"); }});
  commands.push_back({.id = "play.novice",
                      .label = "Let the novice bot play",
                      .menu = Menu::play,
                      .order = 320,
                      .shortcuts = {"Shift+F6"},
                      .icon = Icon::bot,
                      .help = "From the start, or on from this tick.",
                      .run = [&host] { hand_to_bot(host, "novice"); }});
}

void add_rewinding_commands(std::vector<Command>& commands, PlayHost& host) {
  const auto playing = [&host] { return host.playtest() != nullptr; };
  const auto change_speed = [&host](int direction) {
    double& speed = host.playtest()->game().speed;
    speed = next_play_speed(speed, direction);
  };

  commands.push_back({.id = "play.step_back",
                      .label = "Step back",
                      .menu = Menu::play,
                      .order = 200,
                      .shortcuts = {"Shift+F10", ","},
                      .icon = Icon::step_back,
                      .repeats = true,
                      .enabled = playing,
                      .run = [&host] { host.playtest()->step_back(); }});
  commands.push_back({.id = "lab.previous_mark",
                      .label = "Previous mark",
                      .menu = Menu::play,
                      .order = 210,
                      .shortcuts = {"[", "F7"},
                      .icon = Icon::first,
                      .repeats = true,
                      .enabled = playing,
                      .run = [&host] { host.jump_to_mark(-1); }});
  commands.push_back({.id = "lab.next_mark",
                      .label = "Next mark",
                      .menu = Menu::play,
                      .order = 220,
                      .shortcuts = {"]", "F8"},
                      .icon = Icon::last,
                      .repeats = true,
                      .enabled = playing,
                      .run = [&host] { host.jump_to_mark(1); }});
  commands.push_back({.id = "play.slower",
                      .label = "Slower",
                      .menu = Menu::play,
                      .order = 230,
                      .shortcuts = {"J"},
                      .icon = Icon::back,
                      .enabled = playing,
                      .run = [=] { change_speed(-1); }});
  commands.push_back({.id = "play.faster",
                      .label = "Faster",
                      .menu = Menu::play,
                      .order = 240,
                      .shortcuts = {"K"},
                      .icon = Icon::forward,
                      .enabled = playing,
                      .run = [=] { change_speed(1); }});
}

void add_run_commands(std::vector<Command>& commands, PlayHost& host) {
  commands.push_back({.id = "lab.last_death",
                      .label = "Explain the last death",
                      .menu = Menu::lab,
                      .order = 100,
                      .icon = Icon::crosshairs,
                      .enabled =
                          [&host] {
                            return host.playtest() != nullptr &&
                                   first_death(host.run()->marks()) != nullptr;
                          },
                      .run = [&host] { host.examine(*last_death(host.run()->marks())); }});
  commands.push_back(
      {.id = "lab.rerun",
       .label = "Re-run from the start",
       .menu = Menu::lab,
       .order = 300,
       .icon = Icon::history,
       .help = "Play the recorded inputs again on the level as it is now.",
       .enabled = [&host] { return host.playtest() != nullptr && host.playtest()->outdated(); },
       .run = [&host] { host.playtest()->begin_rerun(); }});
  commands.push_back(
      {.id = "lab.reopen",
       .label = "Reopen the last run",
       .menu = Menu::lab,
       .order = 310,
       .icon = Icon::history,
       .help = "Play its inputs on the level as it is now, and rewind.",
       .enabled = [&host] { return host.playtest() == nullptr && host.run() != nullptr; },
       .run = [&host] { host.reopen_run(); }});
  commands.push_back({.id = "lab.save_replay",
                      .label = "Save run as replay…",
                      .menu = Menu::lab,
                      .order = 320,
                      .icon = Icon::save,
                      .help = "kasuri verify --level can then tell whether it still wins.",
                      .enabled = [&host] { return host.run() != nullptr; },
                      .run = [&host] { host.save_replay(); }});
}

Command setting_command(PlayHost& host, Command command, const char* setting,
                        bool at_first = false) {
  command.checked = [&host, setting, at_first] { return host.is_on(setting, at_first); };
  command.run = [&host, setting, at_first] { host.toggle(setting, at_first); };
  return command;
}

}  // namespace

std::vector<Command> play_commands(PlayHost& host) {
  std::vector<Command> commands{
      setting_command(host,
                      {.id = "play.pause_on_death",
                       .label = "Pause on death",
                       .menu = Menu::play,
                       .order = 400},
                      lab_setting::pause_on_death),
      setting_command(host, {.id = "play.mute", .label = "Mute", .menu = Menu::play, .order = 410},
                      lab_setting::muted),
      setting_command(host,
                      {.id = "lab.trail",
                       .label = "Show trail and deaths",
                       .menu = Menu::lab,
                       .order = 400,
                       .help = "Where the last run went, and where it died."},
                      lab_setting::trail),
      setting_command(host,
                      {.id = "lab.predictions",
                       .label = "Show predicted bounces",
                       .menu = Menu::lab,
                       .order = 410,
                       .help = "For a selected ball or bar."},
                      lab_setting::predictions, true)};
  add_running_commands(commands, host);
  add_rewinding_commands(commands, host);
  add_run_commands(commands, host);
  return commands;
}

}  // namespace kasuri
