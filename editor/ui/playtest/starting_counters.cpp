#include "editor/ui/playtest/starting_counters.hpp"

#include <algorithm>

#include "editor/document/number_text.hpp"
#include "editor/ui/forms/rows.hpp"
#include "runtime/game/dressing.hpp"
#include "runtime/game/start_counters.hpp"

namespace kasuri {
namespace {

const Value& own_counters(const Editor& editor) {
  return editor.document()->level().root["counters"];
}

/// Null if the menu does not set it.
const MenuSetting* setting_for(const Face& face, const std::string& counter) {
  const auto found = std::ranges::find(face.menu, counter, &MenuSetting::counter);
  return found == face.menu.end() ? nullptr : &*found;
}

std::string starting_value_text(const MenuSetting* setting, double value) {
  if (setting == nullptr) return short_number(value);

  const auto choice = std::ranges::find(setting->choices, value, &MenuChoice::value);
  return choice == setting->choices.end() ? short_number(value) : choice->label;
}

class StartingCountersDialog final : public Feature {
 public:
  explicit StartingCountersDialog(Editor& editor) : editor_(editor) {}

  std::vector<Command> commands() override {
    return {{.id = "play.counters",
             .label = "Starting counters\u2026",
             .menu = Menu::play,
             .order = 190,
             .icon = Icon::sliders,
             .help = "Sets a difficulty or a power level for playtests and bots. It is not saved.",
             .enabled = [this] { return !own_counters(editor_).members().empty(); },
             .run =
                 [this] {
                   tie_ = editor_.workspace.tie_to_level();
                   open_ = true;
                 }}};
  }

  void draw_dialogs() override {
    if (!ui::begin_dialog("Starting counters", open_, tie_, {400, 0})) return;

    ui::paragraph("Playtests, bots and sweeps of this level begin with these.");
    ImGui::Spacing();
    for (const Member& counter : own_counters(editor_).members()) {
      draw_counter(counter.key, counter.value["start"].number());
    }

    const int pressed = ui::dialog_buttons({"Play", "Reset", "Close"});
    if (pressed == 0) editor_.commands.run("play.start");
    if (pressed == 1) editor_.workspace.current()->starting_counters.clear();
    if (pressed == 0 || pressed == 2) open_ = false;
    ui::end_dialog();
  }

 private:
  void draw_counter(const std::string& name, double value) {
    for (const auto& [given_name, given] : with_starting_counters(editor_).counters) {
      if (given_name == name) value = given;
    }

    std::map<std::string, double>& chosen = editor_.workspace.current()->starting_counters;
    const std::shared_ptr<const Face> face = face_of_level(editor_);
    const MenuSetting* setting = setting_for(*face, name);
    std::string text = starting_value_text(setting, value);
    forms::row_label(name);
    if (setting == nullptr) {
      if (!ui::text_field(name, text)) return;
      if (const auto typed = typed_number(text, "")) {
        chosen[name] = *typed;
      } else {
        chosen.erase(name);
      }
    } else if (ui::begin_combo(name, text)) {
      for (const MenuChoice& choice : setting->choices) {
        if (ui::selectable(choice.label, choice.value == value)) chosen[name] = choice.value;
      }
      ImGui::EndCombo();
    }
  }

  Editor& editor_;
  Tie tie_;
  bool open_ = false;
};

}  // namespace

std::shared_ptr<const Face> face_of_level(const Editor& editor) {
  const PackDocument* pack = editor.workspace.pack();
  const Document* level = editor.document();
  const bool is_in_pack = pack != nullptr && level != nullptr && pack->place_of(level->path());
  return is_in_pack ? pack->face() : plain_face();
}

Start with_starting_counters(const Editor& editor, Start how) {
  const std::shared_ptr<const Face> face = face_of_level(editor);
  for (const MenuSetting& setting : face->menu) {
    set_counter(how, setting.counter, setting.choices[setting.first_choice()].value);
  }
  for (const auto& [name, value] : editor.workspace.current()->starting_counters) {
    set_counter(how, name, value);
  }
  return how;
}

void draw_starting_counters_button(Editor& editor, float width) {
  if (own_counters(editor).members().empty()) return;

  const std::shared_ptr<const Face> face = face_of_level(editor);
  std::string text;
  for (const auto& [name, value] : with_starting_counters(editor).counters) {
    if (!own_counters(editor).has(name)) continue;
    text += (text.empty() ? "" : ", ") + name + " " +
            starting_value_text(setting_for(*face, name), value);
  }
  if (ui::button(text.empty() ? "Starting counters\u2026" : text,
                 {.icon = Icon::sliders,
                  .tooltip = "The counters that playtests and bots begin with",
                  .on = !editor.workspace.current()->starting_counters.empty(),
                  .width = width})) {
    editor.commands.run("play.counters");
  }
}

std::unique_ptr<Feature> make_starting_counters_dialog(Editor& editor) {
  return std::make_unique<StartingCountersDialog>(editor);
}

}  // namespace kasuri
