#include "editor/ui/logic/logic_panel.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <utility>

#include "editor/document/recipes/recipes.hpp"
#include "editor/document/upgrading.hpp"
#include "editor/ui/forms/rows.hpp"
#include "editor/ui/logic/cards.hpp"
#include "editor/ui/logic/sentence.hpp"
#include "shared/level/limits.hpp"
#include "shared/text/text.hpp"

namespace kasuri::forms {
namespace {

bool is_logic(const Place& place) {
  return is_within(place, Place() / "triggers") || is_within(place, Place() / "counters");
}

/// In format 1 these keys mean nothing, and may be the designer's own data.
bool has_foreign_logic(const Level& level) {
  return format_of(level) < 2 && (level.root.has("triggers") || level.root.has("counters"));
}

bool recipe_line(const Recipe& recipe, const std::string& reason) {
  const ImVec2 at = ImGui::GetCursorScreenPos();
  const std::string title(recipe.title);
  const bool can = reason.empty();
  const float width = ui::px(262);

  const ui::Scope scope(title);
  const bool chosen = ImGui::Selectable("##recipe", false, can ? 0 : ImGuiSelectableFlags_Disabled,
                                        {width, ui::px(34)});
  ui::record("add");
  if (!can) ui::tooltip(recipe.help, reason);

  ImDrawList& list = *ImGui::GetWindowDrawList();
  ui::draw_text(list, {at.x + ui::px(2), at.y}, title, can ? ui::color::text : ui::color::faint);
  ui::draw_text(list, {at.x + ui::px(2), at.y + ui::px(18)},
                ui::elided(can ? recipe.help : reason, width * 1.15F),
                can ? ui::color::dim : ui::faded(ui::color::warning, 0.7F), ui::Font::small);
  return chosen;
}

class LogicPanel final : public Feature {
 public:
  explicit LogicPanel(Editor& editor) : editor_(editor) {}

  std::vector<Command> commands() override;

  std::vector<Panel> panels() override {
    return {{"logic", "Logic", Panel::Side::right, Icon::bolt, 150, [this] { draw_panel(); }}};
  }

  void draw_dialogs() override {
    finish_drag(memory_, editor_.document());
    memory_.names.draw(editor_);
  }

  void reveal(const Place& place) {
    editor_.panels.show("logic");
    if (place.steps.size() < 2) return;

    document_ = editor_.document()->id();
    cards_.marked = cards_.reveal = Place{{place.steps[0], place.steps[1]}};
    if (place.steps[0].key == "counters") cards_.open_counter = place.steps[1].key;
  }

 private:
  void follow(const Document& document);
  void add_recipe(const Recipe& recipe);
  void draw_panel();
  void draw_toolbar(Form& form);
  void draw_recipes(const Document& document);
  void draw_cards(Form& form);
  void scroll_here_if_asked(const Place& place);

  Editor& editor_;
  Memory memory_;
  CardState cards_;
  bool folded_ = false;  ///< Triggers but the marked one show as a line each.

  std::uint64_t document_ = 0;
  std::size_t trigger_count_ = 0;
  std::vector<float> heights_;  ///< Of each trigger's card, so that those out of sight cost little.

  /// Why each recipe cannot apply, as of this revision and selection.
  std::vector<std::string> reasons_;
  std::uint64_t reasons_revision_ = 0;
  Selection reasons_selection_;
};

std::vector<Command> LogicPanel::commands() {
  std::vector<Command> all{{.id = "view.logic",
                            .label = "Show logic",
                            .menu = Menu::view,
                            .order = 290,
                            .icon = Icon::bolt,
                            .help = "Counters, triggers and recipes",
                            .run = [this] { editor_.panels.show("logic"); }}};
  for (const Recipe& recipe : all_recipes()) {
    std::string id = "recipe." + lower_case(recipe.title);
    std::ranges::replace(id, ' ', '_');
    all.push_back({.id = std::move(id),
                   .label = "Add recipe: " + std::string(recipe.title),
                   .icon = Icon::wand,
                   .help = std::string(recipe.help),
                   .run = [this, &recipe] { add_recipe(recipe); }});
  }
  return all;
}

void LogicPanel::add_recipe(const Recipe& recipe) {
  Document& document = *editor_.document();
  const std::string title(recipe.title);
  auto level = with_recipe(document.level(), document.selection(), recipe);
  if (has_foreign_logic(document.level()))
    level = tl::make_unexpected(std::string("Upgrade the level first"));
  if (!level) {
    editor_.messages.add(Tone::warning, title + " was not added. " + level.error() + ".");
    return;
  }

  const std::size_t triggers = document.level().root["triggers"].items().size();
  const std::size_t objects = document.level().objects.size();
  document.apply("Add recipe: " + title, std::move(*level));
  editor_.messages.add(Tone::info, "Added the recipe " + in_quotes(title));

  const Level& now = document.level();
  if (now.objects.size() == objects + 1) kasuri::reveal(editor_, Selection::range(objects, 1));
  trigger_count_ = now.root["triggers"].items().size();
  if (trigger_count_ > triggers) reveal(Place() / "triggers" / triggers);
}

void LogicPanel::follow(const Document& document) {
  const std::size_t count = document.level().root["triggers"].items().size();
  if (std::exchange(document_, document.id()) != document.id()) {
    cards_ = {};
    heights_.clear();
    reasons_.clear();
    memory_.complaint_about = 0;
  }
  if (std::exchange(trigger_count_, count) != count) {
    if (cards_.reveal.empty()) cards_.marked = {};
    memory_.complaint_about = 0;
  }
  heights_.resize(count);
}

void LogicPanel::draw_recipes(const Document& document) {
  const std::span<const Recipe> recipes = all_recipes();
  if (reasons_.empty() || ImGui::IsWindowAppearing() || reasons_revision_ != document.revision() ||
      reasons_selection_ != document.selection()) {
    reasons_.clear();
    reasons_revision_ = document.revision();
    reasons_selection_ = document.selection();
    for (const Recipe& recipe : recipes) {
      const auto level = with_recipe(document.level(), document.selection(), recipe);
      reasons_.push_back(level ? "" : level.error());
    }
  }

  ImGui::BeginGroup();
  for (std::size_t i = 0; i < recipes.size(); ++i) {
    if (i == 0 || recipes[i].section != recipes[i - 1].section) {
      if (recipes[i].section == "Stage") {
        ImGui::EndGroup();
        ImGui::SameLine(0, ui::px(16));
        ImGui::BeginGroup();
      } else if (i > 0) {
        ImGui::Dummy({0, ui::px(3)});
      }
      ui::label(recipes[i].section, ui::color::accent, ui::Font::small);
    }
    if (recipe_line(recipes[i], reasons_[i])) add_recipe(recipes[i]);
  }
  ImGui::EndGroup();
}

void LogicPanel::draw_toolbar(Form& form) {
  const Level& level = form.level();
  const std::size_t triggers = level.root["triggers"].items().size();
  const float gap = ui::px(5);
  const float width = std::floor((room(form) - 3 * gap - ImGui::GetFrameHeight()) / 3);

  if (ui::button("Trigger", {.icon = Icon::add,
                             .tooltip = "When this, do that",
                             .enabled = triggers < limits::triggers,
                             .width = width})) {
    ImGui::OpenPopup("causes");
  }
  if (begin_dropdown("causes")) {
    if (const Phrase* phrase = phrase_menu(cause_phrases(), nullptr, cause_field())) {
      const Value when = starter_cause(level, form.document.selection(), *phrase);
      form.document.apply("Add trigger",
                          with_trigger(form.document.level(),
                                       Value::record({{"when", when}, {"do", Value::list()}})));
      reveal(Place() / "triggers" / triggers);
    }
    ImGui::EndPopup();
  }

  ImGui::SameLine(0, gap);
  if (ui::button("Counter", {.icon = Icon::add,
                             .tooltip = "A number that triggers change and formulas read",
                             .enabled = level.root["counters"].members().size() < limits::counters,
                             .width = width})) {
    memory_.names.ask_new(editor_, FieldKind::counter, [this](const Value& name) {
      reveal(Place() / "counters" / name.text());
    });
  }

  ImGui::SameLine(0, gap);
  if (ui::button(
          "Recipes",
          {.icon = Icon::wand, .tooltip = "A whole mechanic in one click", .width = width})) {
    ImGui::OpenPopup("recipes");
  }
  if (begin_dropdown("recipes")) {
    draw_recipes(form.document);
    ImGui::EndPopup();
  }

  ImGui::SameLine(0, gap);
  if (ui::icon_button("Fold the triggers", Icon::list, folded_)) {
    folded_ = !folded_;
    cards_.reveal = cards_.marked;
  }
}

void LogicPanel::scroll_here_if_asked(const Place& place) {
  if (cards_.reveal != place) return;
  ImGui::SetScrollFromPosY(ImGui::GetCursorScreenPos().y - ImGui::GetWindowPos().y, 0.08F);
  cards_.reveal = {};
}

void LogicPanel::draw_cards(Form& form) {
  const Bound counters = form.bound("counters");
  const Bound triggers = form.bound("triggers");
  const auto named = counters.reading.first().members();
  const std::size_t count = triggers.reading.common_length();

  if (!named.empty()) ui::label("Counters", ui::color::faint, ui::Font::small);
  for (const Member& counter : named) {
    const ui::Scope scope(counter.key);
    const Place place = counters.place / counter.key;
    scroll_here_if_asked(place);
    counter_card(form, cards_, {counters.field.item.front(), place, {{counter.value}}});
  }
  if (named.empty()) problem_notes(form, counters.place);

  if (!named.empty()) ImGui::Dummy({0, ui::px(2)});
  if (count > 0)
    ui::label("Triggers, in the order that they run", ui::color::faint, ui::Font::small);
  for (std::size_t i = 0; i < count; ++i) {
    const ui::Scope scope("trigger " + std::to_string(i + 1));
    scroll_here_if_asked(triggers.place / i);

    if (folded_ && cards_.marked != triggers.place / i) {
      if (folded_trigger(form, triggers.item(i))) cards_.marked = triggers.place / i;
      continue;
    }

    // One that is far out of sight is drawn only if it may have the keyboard.
    const float top = ImGui::GetCursorScreenPos().y;
    const float window = ImGui::GetWindowPos().y;
    const float slack = 2 * ImGui::GetWindowHeight();
    const bool is_far = top > window + 2 * slack || top + heights_[i] < window - slack;
    if (is_far && heights_[i] > 0 && !ImGui::GetIO().WantTextInput) {
      ImGui::Dummy({0, heights_[i] - ImGui::GetStyle().ItemSpacing.y});
      continue;
    }
    trigger_card(form, cards_, triggers.item(i));
    heights_[i] = ImGui::GetCursorScreenPos().y - top;
  }
  if (count == 0) problem_notes(form, triggers.place);

  // Room for the last trigger to grow into.
  if (count > 0) ImGui::Dummy({0, ui::px(150)});

  if (count == 0 && named.empty()) {
    ui::empty_state(
        Icon::bolt, "No logic yet",
        "A trigger says \"when this, do that\". A recipe adds a whole mechanic, such as "
        "a bomb or a checkpoint.");
  }
}

void LogicPanel::draw_panel() {
  Document& document = *editor_.document();
  follow(document);

  const Survey survey(document.level(), {});
  std::vector<Problem> problems;
  std::ranges::copy_if(editor_.workspace.problems(), std::back_inserter(problems),
                       [](const Problem& problem) { return is_logic(problem.place); });
  Form form{editor_, document, survey, problems, memory_};

  const bool is_foreign = has_foreign_logic(form.level());
  if (!is_foreign) draw_toolbar(form);
  if (can_upgrade(form.level())) {
    ui::paragraph("Logic needs newer rules than this level has.");
    if (link("Upgrade it\u2026", ui::color::accent, "Undo takes the upgrade back", Icon::wand)) {
      editor_.commands.run("level.upgrade");
    }
  }
  if (is_foreign) return;

  const float padding = ImGui::GetCursorPosX();
  ImGui::SetCursorPosX(0);
  // Each level keeps its own scroll position.
  const std::string of_level = "cards " + std::to_string(form.document.id());
  if (ui::begin_child(of_level.c_str(), {ImGui::GetWindowWidth(), 0}, {padding, ui::px(2)})) {
    push_tight_rows();
    draw_cards(form);
    ImGui::PopStyleVar(2);
  }
  ImGui::EndChild();
}

}  // namespace

std::unique_ptr<Feature> make_logic_panel(Editor& editor) {
  return std::make_unique<LogicPanel>(editor);
}

bool reveal_logic(Editor& editor, const Place& place) {
  if (!is_logic(place)) return false;
  for (const auto& feature : editor.features.all) {
    if (auto* panel = dynamic_cast<LogicPanel*>(feature.get())) panel->reveal(place);
  }
  return true;
}

}  // namespace kasuri::forms
