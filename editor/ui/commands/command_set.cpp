#include "editor/ui/commands/command_set.hpp"

#include <algorithm>
#include <cassert>
#include <set>

#include <array>
#include "editor/system/page.hpp"
#include "editor/ui/kit/kit.hpp"
#include "editor/ui/kit/widgets.hpp"
#include "editor/ui/web/transfers.hpp"

namespace kasuri {
namespace {

struct MenuEntry {
  const char* title;
  Menu top;
};

MenuEntry entry_of(Menu menu) {
  constexpr std::array<MenuEntry, 13> entries{{{"", Menu::none},
                                               {"File", Menu::file},
                                               {"Edit", Menu::edit},
                                               {"Select", Menu::select},
                                               {"Arrange", Menu::arrange},
                                               {"View", Menu::view},
                                               {"Level", Menu::level},
                                               {"Play", Menu::play},
                                               {"Lab", Menu::lab},
                                               {"Help", Menu::help},
                                               {"Tool", Menu::edit},
                                               {"Align", Menu::arrange},
                                               {"Interface size", Menu::view}}};
  return entries.at(static_cast<std::size_t>(menu));
}

}  // namespace

const char* menu_title(Menu menu) {
  return entry_of(menu).title;
}

Menu top_menu(Menu menu) {
  return entry_of(menu).top;
}

std::string_view shortcut_text(const Command& command) {
  return command.shortcuts.empty() ? std::string_view() : command.shortcuts.front();
}

void CommandSet::add(std::vector<Command> commands) {
  for (Command& command : commands) {
    if constexpr (in_browser) {
      if (command.id == "file.quit") continue;  // Only its user can close a page.
      fit_to_browser(command, *this);
    }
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
  if (command.needs_level && workspace_.current() == nullptr) return false;
  return !command.enabled || command.enabled();
}

void CommandSet::run(std::string_view id) const {
  const Command* command = find(id);
  if (command == nullptr) return;

  frames_.defer([this, command] {
    if (is_enabled(*command)) command->run();
  });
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
  if (ui::menu_item(command->label, style)) run(id);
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
  if (ui::button(labelled ? command.label : "", style)) run(command.id);
  ImGui::PopID();

  if (!labelled) ui::record(command.label);
  ui::tooltip(command.label, command.help, shortcut_text(command));
}

void CommandSet::draw_menu(Menu menu) const {
  std::set<Menu> submenus;
  int section = -1;
  for (const Command& command : commands_) {
    const bool is_own = command.menu == menu;
    if (!is_own && (top_menu(command.menu) != menu || !submenus.insert(command.menu).second))
      continue;

    if (section >= 0 && section != command.order / 100) ImGui::Separator();
    section = command.order / 100;

    if (is_own) {
      draw_item(command.id);
    } else if (ui::begin_menu(menu_title(command.menu))) {
      draw_menu(command.menu);
      ImGui::EndMenu();
    }
  }
}

}  // namespace kasuri
