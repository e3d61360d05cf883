#include <algorithm>

#include "editor/document/object_rows.hpp"
#include "editor/ui/features.hpp"
#include "editor/ui/kit/kit.hpp"
#include "editor/ui/kit/widgets.hpp"
#include "shared/text/text.hpp"

namespace kasuri {
namespace {

using ui::px;

struct PaletteEntry {
  std::string label;
  std::string where;
  std::string_view shortcut;
  Icon icon = Icon::none;
  std::function<void()> run;
  int rank = 0;
};

/// Lower is better; nothing if some word of the query is missing.
std::optional<int> rank_of(const PaletteEntry& entry, std::string_view query) {
  const std::string all = entry.where + " " + entry.label;
  for (std::string_view rest = query; !rest.empty();) {
    const std::string_view word = rest.substr(0, rest.find(' '));
    if (!holds_text(all, word)) return std::nullopt;
    rest.remove_prefix(std::min(word.size() + 1, rest.size()));
  }

  const std::string label = lower_case(entry.label);
  const std::string wanted = lower_case(query);
  return label == wanted ? 0 : label.starts_with(wanted) ? 1 : holds_text(label, wanted) ? 2 : 3;
}

class CommandPalette : public Feature {
 public:
  explicit CommandPalette(Editor& editor) : editor_(editor) {}

  std::vector<Command> commands() override {
    return {{.id = "help.commands",
             .label = "Find a command…",
             .menu = Menu::help,
             .order = 100,
             .shortcuts = {"Ctrl+Shift+P"},
             .icon = Icon::search,
             .needs_level = false,
             .run = [this] { wanted_ = true; }}};
  }

  void draw_dialogs() override {
    const bool opening = std::exchange(wanted_, false);
    if (opening) {
      query_.clear();
      chosen_ = 0;
      ImGui::OpenPopup("command palette");
    }
    if (!ImGui::IsPopupOpen("command palette")) return;

    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({screen.x / 2, std::min(px(72), screen.y / 10)}, ImGuiCond_Always,
                            {0.5F, 0});
    ImGui::SetNextWindowSize({std::min(px(580), screen.x - px(24)), 0});
    if (!ui::begin_popup("command palette")) return;

    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {px(8), px(8)});
    const ui::FieldStyle style{.hint = "Type a command, or a type to place",
                               .live = true,
                               .focus = !ui::is_typing() && !ImGui::IsAnyMouseDown(),
                               .select_all = false,
                               .icon = Icon::search};
    if (ui::text_field("Command", query_, style)) chosen_ = 0;
    ImGui::PopStyleVar();

    if (draw_entries(found()) || ImGui::IsKeyPressed(ImGuiKey_Escape, false))
      ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
  }

 private:
  std::vector<PaletteEntry> found() {
    std::vector<PaletteEntry> entries;
    for (const Command& command : editor_.commands.all()) {
      if (command.id == "help.commands" || command.id.starts_with("palette.")) continue;
      if (!editor_.commands.is_enabled(command)) continue;

      // One of a submenu's choices is found by the submenu's name too.
      const Menu top = top_menu(command.menu);
      const bool is_bare = top != command.menu && command.checked;
      entries.push_back(
          {is_bare ? menu_title(command.menu) + (": " + command.label) : command.label,
           menu_title(top), shortcut_text(command), command.icon,
           [this, &command] { editor_.commands.run(command.id); }});
    }

    if (Document* document = editor_.document()) {
      for (const Member& type : document->level().root["types"].members()) {
        entries.push_back(
            {"Place " + type.key, "Palette", {}, Icon{0xf1fc}, [this, document, name = type.key] {
               editor_.toolbox.pick_type(*document, name);
             }});
      }
    }

    for (PaletteEntry& entry : entries) {
      entry.rank = rank_of(entry, query_).value_or(-1);
    }
    std::erase_if(entries, [](const PaletteEntry& entry) { return entry.rank < 0; });
    std::ranges::stable_sort(entries, {}, &PaletteEntry::rank);
    return entries;
  }

  /// Returns whether one was run.
  bool draw_entries(const std::vector<PaletteEntry>& entries) {
    if (entries.empty()) {
      ui::label("  No command has those words.", ui::color::dim);
      return false;
    }

    const std::size_t before = chosen_;
    if (ImGui::IsKeyPressed(ImGuiKey_DownArrow)) ++chosen_;
    if (ImGui::IsKeyPressed(ImGuiKey_UpArrow)) chosen_ += entries.size() - 1;
    chosen_ %= entries.size();
    const PaletteEntry* run =
        ImGui::IsKeyPressed(ImGuiKey_Enter, false) ? &entries[chosen_] : nullptr;

    const float height =
        std::min(px(28) * static_cast<float>(std::min<std::size_t>(entries.size(), 12)),
                 ImGui::GetIO().DisplaySize.y * 0.6F);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    if (ui::begin_child("entries", {0, height})) {
      for (std::size_t i = 0; i < entries.size(); ++i) {
        const ui::Scope scope(i);
        if (draw_entry(entries[i], i == chosen_)) run = &entries[i];
        if (i == chosen_ && before != chosen_) ImGui::SetScrollHereY();
      }
    }
    ImGui::EndChild();
    ImGui::PopStyleVar();

    if (run != nullptr) run->run();
    return run != nullptr;
  }

  static bool draw_entry(const PaletteEntry& entry, bool chosen) {
    const bool clicked =
        ImGui::InvisibleButton("entry", {ImGui::GetContentRegionAvail().x, px(28)});
    ui::record(entry.label);
    if (!ImGui::IsItemVisible()) return clicked;

    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImVec2 min = ImGui::GetItemRectMin();
    const ImVec2 max = ImGui::GetItemRectMax();
    if (chosen || ImGui::IsItemHovered())
      list.AddRectFilled(min, max, chosen ? ui::color::selected : ui::color::control, px(5));

    const float keys = max.x - px(8) - ui::text_size(entry.shortcut, ui::Font::small).x;
    const float after = min.x + px(42) + ui::text_size(entry.label).x;
    ui::draw_icon(list, {min.x + px(15), (min.y + max.y) / 2}, entry.icon, ui::color::dim);
    ui::draw_text_in(list, {min.x + px(32), min.y}, {keys, max.y}, entry.label);
    if (after < keys)
      ui::draw_text_in(list, {after, min.y + px(1)}, {keys, max.y}, entry.where, ui::color::faint,
                       ui::Font::small);
    ui::draw_text_in(list, {keys, min.y}, max, entry.shortcut, ui::color::dim, ui::Font::small);
    return clicked;
  }

  Editor& editor_;
  bool wanted_ = false;
  std::string query_;
  std::size_t chosen_ = 0;
};

}  // namespace

std::unique_ptr<Feature> make_command_palette(Editor& editor) {
  return std::make_unique<CommandPalette>(editor);
}

}  // namespace kasuri
