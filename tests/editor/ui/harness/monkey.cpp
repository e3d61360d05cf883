#include "tests/editor/ui/harness/monkey.hpp"

#include <fmt/core.h>
#include <imgui_internal.h>

#include <algorithm>
#include <array>

#include "editor/ui/workbench/workbench.hpp"
#include "runtime/media/image.hpp"
#include "shared/check/validate.hpp"
#include "shared/format/files.hpp"
#include "shared/format/level_file.hpp"
#include "tests/support/aseprite_file.hpp"

namespace kasuri::testing {
namespace {

constexpr std::array monkey_levels{"levels/classic-paddle.json", "levels/classic-shooter.json",
                                   "levels/first-contact.json",  "levels/foundry.json",
                                   "levels/hybrid.json",         "levels/nebula-run.json",
                                   "levels/pinwheel.json",       "tests/portable/every-shape.json"};

constexpr std::array monkey_texts{"0",    "1",    "2",   "7",     "-3",     "0.5",   "45",
                                  "300",  "1e9",  "1/0", "",      " ",      "ship",  "enemy",
                                  "idle", "none", "a/b", "%s##x", "🚀名前", "0.0001"};

constexpr std::array monkey_keys{
    "Escape", "Escape", "Enter", "Tab", "Delete", "Left", "Up", "Down", "Space", "F2",    "Ctrl+Z",
    "Ctrl+Z", "Ctrl+Y", "1",     "2",   "5",      "B",    "C",  "P",    "V",     "Ctrl+B"};

}  // namespace

Monkey::Monkey(std::uint64_t seed, Bots bots) : dice_(seed), bots_(bots), ui_({}, {1280, 900}) {
  const TempFolder& folder = ui_.folder();
  Image picture = Image::filled(32, 16, {0, 0, 0, 0});
  for (int x = 2; x < 28; ++x) {
    picture.at(x, 4 + x % 8) = Color();
  }
  for (const char* name : {"art/bugs.png", "patterns/bloom.xml"}) {
    files_.push_back(folder.write(name, read_file(join_path(source_path("levels"), name)).value()));
  }
  files_.push_back(folder.write("picture.png", encode_png(picture)));
  files_.push_back(folder.write("knight.aseprite", sword_swing().bytes()));

  for (const char* name : {"a.json", "b.json"}) {
    files_.push_back(ui_.open(any_level(), name).path());
  }

  // Few runs would get far into the workbench or the lab by chance.
  if (seed % 3 == 1) {
    ui_.document().set_palette_type(ui_.document().level().objects[0].type);
    ui_.run("type.workbench");
  } else if (seed % 3 == 2) {
    ui_.run("play.expert");
    ui_.run("lab.misses");
  }
}

bool Monkey::is_off_limits(std::string_view name) const {
  const auto ends_in = [&](std::initializer_list<std::string_view> endings) {
    return std::ranges::any_of(endings, [&](std::string_view it) { return name.ends_with(it); });
  };

  // A problem's card takes any JSON, so an error typed there is the designer's own.
  const bool takes_json = name.find("/problems/") != std::string_view::npos && ends_in({"/value"});
  return takes_json || name.starts_with("scale.") ||
         ends_in({"file.quit", "Quit", "Interface size", "help.commands"}) ||
         (bots_ == Bots::left_alone && ends_in({"lab.bots", "Run bots", "Run sweep"}));
}

Level Monkey::any_level() {
  return load_level(source_path(one_of(monkey_levels))).value().level;
}

Vec2 Monkey::any_point() {
  const Document* document = ui_.editor().document();
  if (document == nullptr) return {640, 450};

  const View& view = view_in_front(ui_.editor());
  const ObjectList& objects = document->level().objects;
  const double x = dice_.between(0, 1);
  const double y = dice_.between(0, 1);
  if (shown_workbench(ui_.editor()) == nullptr && !objects.empty() && chance(60)) {
    const Vec2 at = view.to_screen(one_of(objects).at);
    if (view.screen.contains(at)) return at;
  }
  return view.screen.min + Vec2{view.screen.size().x * x, view.screen.size().y * y};
}

std::vector<ui::DrawnWidget> Monkey::reachable_widgets() {
  const auto& popups = ImGui::GetCurrentContext()->OpenPopupStack;
  const ImGuiWindow* front = popups.empty() ? nullptr : popups.back().Window;

  // The panels that edit have most of the turns.
  const bool editing = front == nullptr && chance(60);
  std::vector<ui::DrawnWidget> widgets = ui::kit().widgets;
  std::erase_if(widgets, [&](const ui::DrawnWidget& widget) {
    constexpr std::array<std::string_view, 8> panels{"Inspector/", "Workbench/",  "Film/",
                                                     "Clips/",     "Collisions/", "Stage/",
                                                     "Lab/",       "Playtest/"};
    const auto is_in = [&](std::string_view panel) { return widget.name.starts_with(panel); };
    return is_off_limits(widget.name) || (front != nullptr && widget.window->RootWindow != front) ||
           (editing && std::ranges::none_of(panels, is_in));
  });
  return widgets;
}

void Monkey::plan(std::string words, std::function<void()> action) {
  words_ = std::move(words);
  action_ = std::move(action);
}

void Monkey::plan_command() {
  constexpr std::array<std::string_view, 13> families{
      "",      "",           "",           "",      "type.", "type.", "edit.",
      "edit.", "workbench.", "workbench.", "play.", "lab.",  "tab."};
  const std::string_view family = one_of(families);

  std::vector<std::string> ids;
  for (const Command& command : ui_.editor().commands.all()) {
    if (command.id.starts_with(family) && !is_off_limits(command.id) &&
        ui_.editor().commands.is_enabled(command)) {
      ids.push_back(command.id);
    }
  }
  const std::string id = ids.empty() ? "type.workbench" : one_of(ids);
  plan("run " + id, [this, id] { ui_.run(id); });
}

void Monkey::use_widget(const ui::DrawnWidget& widget, int how, const std::string& text) {
  Vec2 at = widget.area.center();
  if (!widget.clip.contains(at)) {
    ui::scroll_to(widget);
    ui_.frames(2);
    const ui::DrawnWidget* moved = ui::find_widget(ui::kit().widgets, widget.name);
    if (moved == nullptr || !moved->clip.contains(moved->area.center())) return;
    at = moved->area.center();
  }

  if (how == 0) return ui_.click_at(at, 1);
  if (how == 1) return ui_.drag(at, at + Vec2{dice_.between(-90, 90), dice_.between(-20, 20)});

  ui_.click_at(at);
  if (!ui::is_typing() || ui_.has("File name") || ui_.has("Command")) return;
  ui_.press("Backspace");
  ui_.type(text);
  if (how > 2) ui_.press("Enter");
}

void Monkey::plan_widget() {
  const std::vector<ui::DrawnWidget> widgets = reachable_widgets();
  if (widgets.empty()) return plan_key();

  const ui::DrawnWidget widget = one_of(widgets);
  const int how = dice_.whole(0, 9);
  const std::string text = one_of(monkey_texts);
  const char* verb = how == 0 ? "right-click" : how == 1 ? "drag" : "click";
  plan(fmt::format("{} {} (typing \"{}\")", verb, widget.name, text),
       [this, widget, how, text] { use_widget(widget, how, text); });
}

void Monkey::plan_pointer() {
  const Vec2 from = any_point();
  const Vec2 to = any_point();
  const std::string where = fmt::format("at {:.0f}, {:.0f}", from.x, from.y);
  const int how = dice_.whole(0, 9);

  if (how < 4) {
    plan("click " + where, [this, from, how] { ui_.click_at(from, how == 0 ? 1 : 0); });
  } else if (how < 8) {
    plan("drag " + where, [this, from, to] { ui_.drag(from, to); });
  } else {
    const std::string id = one_of(std::array{"edit.undo", "edit.delete", "tab.next", "play.start",
                                             "file.reload", "type.workbench", "workbench.delete"});
    plan(fmt::format("drag {}, with {} in the middle", where, id), [this, from, to, id] {
      ui_.move_to(from);
      ui_.button(true);
      ui_.move_to(lerp(from, to, 0.5));
      ui_.run(id);
      ui_.move_to(to);
      ui_.button(false);
    });
  }
}

void Monkey::plan_key() {
  const std::string key = one_of(monkey_keys);
  plan("press " + key, [this, key] { ui_.press(key); });
}

/// What can happen whatever dialog is open.
void Monkey::plan_upset() {
  const int how = dice_.whole(0, 3);
  const std::string file = one_of(files_);
  const Document* document = ui_.editor().document();

  if (how == 0 && document != nullptr && !document->path().empty()) {
    plan("another program rewrites " + document->title(),
         [this, name = document->title(), text = write_level(any_level())] {
           ui_.folder().write(name, text);
           ui_.idle(0.6);
         });
  } else if (how == 1) {
    const std::string id = one_of(std::array{"edit.undo", "edit.redo", "tab.next", "file.close"});
    plan("run " + id, [this, id] { ui_.run(id); });
  } else {
    plan("drop " + name_of(file), [this, file] { ui_.drop(file); });
  }
}

void Monkey::plan_browsing() {
  if (chance(30)) return plan("cancel browsing", [this] { ui_.press("Escape"); });

  const bool saving = ui_.has("Save");
  const std::string file =
      saving ? ui_.folder() / fmt::format("saved{}", dice_.whole(0, 999)) : one_of(files_);
  plan("browse to " + name_of(file), [this, file] { ui_.fill("File name", file); });
}

std::string Monkey::choose() {
  const auto& popups = ImGui::GetCurrentContext()->OpenPopupStack;
  const bool writes_elsewhere = ui_.has("Destination") || ui_.has("Import and open");
  const bool browsing = ui_.has("File name");
  const int roll = dice_.whole(0, 99);

  if (roll < (popups.empty() ? 4 : 12)) {
    plan_upset();
  } else if (writes_elsewhere || ui_.has("Command") || (browsing && popups.Size > 1 && roll < 50)) {
    plan("press Escape", [this] { ui_.press("Escape"); });
  } else if (browsing) {
    plan_browsing();
  } else if (roll < (popups.empty() ? 52 : 90)) {
    plan_widget();
  } else if (!popups.empty() || roll < 62) {
    plan_key();
  } else if (roll < 78) {
    plan_pointer();
  } else {
    plan_command();
  }
  return words_;
}

void Monkey::act() {
  action_();

  // The problems that the panels show move their rows, so a seed's run waits for them.
  ui_.wait_until([this] { return !ui_.editor().workspace.update(); });
}

std::string Monkey::fault() {
  for (const auto& tab : ui_.editor().workspace.tabs()) {
    const Document& document = tab->document;
    const std::vector<Problem> problems = validate(document.settled_level());
    if (const Problem* error = first_error(problems)) {
      return fmt::format("after \"{}\" in {}: {}",
                         document.history()[document.history_position()].name, document.title(),
                         error->message);
    }
  }
  return {};
}

}  // namespace kasuri::testing
