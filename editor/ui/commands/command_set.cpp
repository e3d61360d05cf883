#include "editor/ui/commands/command_set.hpp"

#include <algorithm>
#include <cassert>
#include <set>

#include "editor/ui/kit/kit.hpp"
#include "editor/ui/kit/widgets.hpp"

namespace kasuri {
namespace {

bool is_in_menu(const Command& command, std::string_view menu) {
  return command.menu.starts_with(menu) &&
         (command.menu.size() == menu.size() || command.menu[menu.size()] == '/');
}

}  // namespace

std::string_view shortcut_text(const Command& command) {
  return command.shortcuts.empty() ? std::string_view() : command.shortcuts.front();
}

void CommandSet::add(std::vector<Command> commands) {
  for (Command& command : commands) {
    assert(find(command.id) == nullptr && "each command needs an id of its own");
    assert(std::ranges::all_of(command.shortcuts, [](auto& it) { return !!parse_shortcut(it); }));

    const auto after = std::ranges::upper_bound(commands_, command.order, {}, &Command::order);
    commands_.insert(after, std::move(command));
  }
}

const Command* CommandSet::find(std::string_view id) const {
  const auto found = std::ranges::find(commands_, id, &Command::id);
  return found == commands_.end() ? nullptr : &*found;
}

bool CommandSet::is_enabled(const Command& command) const {
  if (command.needs_level && editor_.document() == nullptr) return false;
  return !command.enabled || command.enabled();
}

const Command* CommandSet::asked_for(const InputEvent& press, bool playing) const {
  for (const Command& command : commands_) {
    if ((playing && !command.in_play) || (press.repeat && !command.repeats)) continue;

    for (const std::string& text : command.shortcuts) {
      if (matches(*parse_shortcut(text), press) && is_enabled(command)) return &command;
    }
  }
  return nullptr;
}

void CommandSet::draw_item(std::string_view id) const {
  const Command* command = find(id);
  if (command == nullptr) return;

  const bool enabled = is_enabled(*command);
  const ui::ItemStyle style{.icon = command->checked ? Icon::none : command->icon,
                            .shortcut = shortcut_text(*command),
                            .checked = enabled && command->checked && command->checked(),
                            .enabled = enabled};
  if (ui::menu_item(command->label, style)) editor_.run(id);
}

void CommandSet::draw_items(std::initializer_list<std::string_view> ids) const {
  for (const std::string_view id : ids) {
    if (id.empty()) ImGui::Separator();
    draw_item(id);
  }
}

void CommandSet::draw_button(const Command& command, bool labelled) const {
  const bool enabled = is_enabled(command);
  const ui::ButtonStyle style{.icon = command.icon,
                              .look = labelled ? ui::Look::primary : ui::Look::quiet,
                              .enabled = enabled,
                              .on = enabled && command.checked && command.checked(),
                              .width = labelled ? 0 : ImGui::GetFrameHeight() + ui::px(2)};

  ui::push_text_id(command.id);
  if (ui::button(labelled ? command.label : "", style)) editor_.run(command.id);
  ImGui::PopID();

  if (!labelled) ui::record(command.label);
  ui::tooltip(command.label, command.help, shortcut_text(command));
}

void CommandSet::draw_menu(const std::string& menu) const {
  std::set<std::string> submenus;
  int section = -1;
  for (const Command& command : commands_) {
    if (!is_in_menu(command, menu)) continue;

    const std::string submenu = command.menu.substr(0, command.menu.find('/', menu.size() + 1));
    if (submenu != menu && !submenus.insert(submenu).second) continue;

    if (section >= 0 && section != command.order / 100) ImGui::Separator();
    section = command.order / 100;

    if (submenu == menu) {
      draw_item(command.id);
    } else if (ui::begin_menu(submenu.substr(menu.size() + 1).c_str())) {
      draw_menu(submenu);
      ImGui::EndMenu();
    }
  }
}

bool CommandSet::has_menu(std::string_view menu) const {
  return std::ranges::any_of(commands_, [&](const Command& it) { return is_in_menu(it, menu); });
}

}  // namespace kasuri
