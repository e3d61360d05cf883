#include "editor/ui/libraries/sharing_marks.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <optional>
#include <vector>

#include "editor/document/libraries/open_libraries.hpp"
#include "editor/document/libraries/sharing.hpp"
#include "editor/document/object_edits.hpp"
#include "editor/ui/forms/rows.hpp"
#include "shared/format/paths.hpp"

namespace kasuri {
namespace {

constexpr Icon local_copy_icon{0xf127};

/// Whose an entry is.
struct Ownership {
  std::vector<UsedLibrary> libraries;
  std::optional<std::size_t> library;
  std::optional<std::size_t> overridden;

  Ownership(const Editor& editor, const Place& entry) {
    const Level& level = editor.document()->level();
    libraries = libraries_of(level);
    library = origin_of(level, entry).library;
    overridden = library_overridden(level, entry.steps[0].key, entry.steps[1].key);
  }

  Icon icon() const { return overridden ? local_copy_icon : Icon::link; }
  ImU32 color() const {
    return library ? shared_color : overridden ? ui::color::warning : ui::color::faint;
  }
};

std::vector<std::string> levels_reached(const Editor& editor, const UsedLibrary& library,
                                        const Place& entry) {
  return editor.workspace.libraries().reach(join_path(editor.document()->folder(), library.path),
                                            entry);
}

std::string reached_names(const Editor& editor, const Ownership& whose, const Place& entry) {
  if (!whose.library) return {};

  constexpr std::size_t most = 12;
  const std::vector<std::string> paths =
      levels_reached(editor, whose.libraries[*whose.library], entry);
  std::string names = "An edit reaches:";
  for (std::size_t i = 0; i < std::min(paths.size(), most); ++i) {
    names += "\n" + (paths[i].empty() ? "a level that is not saved yet" : name_of(paths[i]));
  }
  return paths.size() > most ? fmt::format("{}\nand {} more", names, paths.size() - most) : names;
}

struct SharingChoice {
  std::string label;
  std::string help;
  Icon icon = Icon::link;
  std::function<Level(const Level&)> edit;
};

std::vector<SharingChoice> sharing_choices(const Ownership& whose, const Place& entry) {
  if (whose.library) {
    const bool leaves = is_shared_list(entry.steps[0].key);
    return {{leaves ? "Keep in this level only" : "Make a local copy",
             leaves ? "It leaves the library, and so the other levels"
                    : "Edits then stay in this level",
             local_copy_icon,
             [entry](const Level& level) { return with_entry_local(level, entry); }}};
  }

  const auto into = [&entry](std::size_t library) {
    return
        [entry, library](const Level& level) { return with_entry_shared(level, entry, library); };
  };
  if (whose.overridden) {
    return {{"Use the shared one", "This level's own copy goes", Icon::link,
             [entry](const Level& level) { return without_local_copy(level, entry); }},
            {"Replace the shared one", "The other levels get this one", Icon::export_,
             into(*whose.overridden)}};
  }

  std::vector<SharingChoice> choices;
  for (std::size_t i = whose.libraries.size(); i-- > 0;) {
    if (whose.libraries[i].root.is_null()) continue;
    choices.push_back(
        {whose.libraries.size() == 1 ? "Move into the library"
                                     : "Move into " + name_of(whose.libraries[i].path),
         "Every level that uses it gets this, with the types and counters that it needs",
         Icon::link, into(i)});
  }
  return choices;
}

/// It waits for the frame's end, since the panel is still drawing the entries as they stand.
void take_choice(Editor& editor, const SharingChoice& choice, const Place& entry) {
  editor.frames.defer(editor.workspace.tie_to_level().guard([&editor, choice, entry] {
    Document& document = *editor.document();
    const std::string& key = entry.steps[0].key;
    const std::string name = !is_shared_list(key) ? entry.steps[1].key
                             : key == "triggers"  ? "a trigger"
                                                  : "a row";
    document.apply(choice.label + ": " + name, choice.edit(document.level()));
  }));
}

}  // namespace

std::string sharing_words(const Editor& editor, const Place& entry) {
  const Ownership whose(editor, entry);
  if (whose.libraries.empty()) return {};
  if (whose.overridden) return "This level's own copy";
  if (!whose.library) return "Only in this level";

  const UsedLibrary& library = whose.libraries[*whose.library];
  return fmt::format("Shared by {}, in {}",
                     counted(levels_reached(editor, library, entry).size(), "level"),
                     name_of(library.path));
}

void draw_sharing_mark(const Editor& editor, const Place& entry, ImVec2 center) {
  const Ownership whose(editor, entry);
  if (!whose.library && !whose.overridden) return;

  const std::string sign = icon_text(whose.icon());
  const ImVec2 size = ui::text_size(sign, ui::Font::small);
  ui::draw_text(*ImGui::GetWindowDrawList(), {center.x - size.x / 2, center.y - size.y / 2}, sign,
                whose.color(), ui::Font::small);
}

void sharing_button(Editor& editor, const Place& entry) {
  const Ownership whose(editor, entry);
  const float side = ImGui::GetFrameHeight();
  const ImVec2 min = ImGui::GetCursorScreenPos();
  if (ImGui::InvisibleButton("sharing", {side, side})) ImGui::OpenPopup("sharing");
  ui::record("Sharing");

  ImDrawList& list = *ImGui::GetWindowDrawList();
  if (ImGui::IsItemHovered()) {
    list.AddRectFilled(min, ImGui::GetItemRectMax(), ui::color::control, ui::px(5));
    ui::tooltip(sharing_words(editor, entry), reached_names(editor, whose, entry));
  }
  ui::draw_icon(list, {min.x + side / 2, min.y + side / 2}, whose.icon(), whose.color());

  if (!forms::begin_dropdown("sharing")) return;
  ui::label(sharing_words(editor, entry), ui::color::dim, ui::Font::small);
  sharing_items(editor, entry);
  ImGui::EndPopup();
}

void sharing_line(Editor& editor, const Place& entry, float width) {
  const Ownership whose(editor, entry);
  const std::vector<SharingChoice> choices = sharing_choices(whose, entry);
  if (choices.empty()) return;

  const std::string words = sharing_words(editor, entry);
  const std::string brief = whose.library ? words.substr(0, words.find(',')) : words;
  const float right = ImGui::GetCursorPosX() + width;
  ui::label(icon_text(whose.icon()) + "  " + brief, whose.color(), ui::Font::small);
  if (ImGui::IsItemHovered() && whose.library)
    ui::tooltip(words, reached_names(editor, whose, entry));

  const std::string label = choices.size() == 1 ? choices[0].label : "Share…";
  ImGui::SameLine();
  ImGui::SetCursorPosX(
      std::max(ImGui::GetCursorPosX(), right - ui::text_size(label, ui::Font::small).x));
  if (forms::link(label, ui::color::accent, choices.size() == 1 ? choices[0].help : "")) {
    choices.size() == 1 ? take_choice(editor, choices[0], entry) : ImGui::OpenPopup("sharing");
  }
  if (!forms::begin_dropdown("sharing")) return;
  sharing_items(editor, entry);
  ImGui::EndPopup();
}

void sharing_items(Editor& editor, const Place& entry) {
  for (const SharingChoice& choice : sharing_choices(Ownership(editor, entry), entry)) {
    if (ui::menu_item(choice.label, {.icon = choice.icon})) take_choice(editor, choice, entry);
    ui::tooltip(choice.help);
  }
}

}  // namespace kasuri
