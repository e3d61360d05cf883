#include "editor/ui/forms/formula_box.hpp"

#include <algorithm>
#include <functional>

#include "editor/document/number_edits.hpp"
#include "editor/document/number_text.hpp"
#include "editor/ui/kit/kit.hpp"
#include "shared/level/logic.hpp"

namespace kasuri::forms {
namespace {

/// What has been typed in a field and not yet committed.
std::optional<std::string> draft_of(std::string_view name) {
  ui::push_text_id(name);
  const auto found = ui::kit().typing.find(ImGui::GetID("##field"));
  ImGui::PopID();
  return found == ui::kit().typing.end() ? std::nullopt : std::optional(found->second);
}

std::string last_word(const std::string& text) {
  return text.substr(text.find_last_of(" +-*/%<>=!&|(),") + 1);
}

/// The field keeps the keyboard, so a click is taken from it and the name is typed for it.
void offer_names(const Level& level, const std::string& begun, float width) {
  constexpr std::size_t most_offered = 24;
  std::vector<std::string> names = counter_names(level);
  std::rotate(names.begin(), names.begin() + first_own_counter, names.end());
  names.insert(names.end(), {"$tick", "$rand"});

  const auto goes_on = [&](const std::string& name) { return name.starts_with(begun); };
  const bool completes = std::ranges::any_of(names, goes_on);
  if (completes) std::erase_if(names, std::not_fn(goes_on));
  names.resize(std::min(names.size(), most_offered));

  ImGuiIO& io = ImGui::GetIO();
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const float right = ImGui::GetCursorScreenPos().x + width;
  for (const std::string& name : names) {
    const ImVec2 size{ui::text_size(name).x + ui::px(14), ui::px(22)};
    if (&name != &names.front() && ImGui::GetItemRectMax().x + ui::px(4) + size.x <= right) {
      ImGui::SameLine(0, ui::px(4));
    }
    ImGui::Dummy(size);
    ui::record("offer " + name);

    const ImVec2 min = ImGui::GetItemRectMin();
    const ImVec2 max = ImGui::GetItemRectMax();
    const bool hot = ImGui::IsMouseHoveringRect(min, max);
    list.AddRectFilled(min, max, hot ? ui::color::control_hot : ui::color::control, ui::px(5));
    ui::draw_text_in(list, {min.x + ui::px(7), min.y}, max, name, ui::color::success);
    if (hot && io.MouseClicked[0]) {
      io.AddInputCharactersUTF8((completes ? name.substr(begun.size()) : " " + name).c_str());
    }
  }
}

/// Hangs from the box that is about to be drawn.
void draw_formula_help(const Form& form, const Field& field,
                       const std::optional<std::string>& draft) {
  const float width = ui::px(270);
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  const ImVec2 box = ImGui::GetCursorScreenPos();
  const bool above = box.y > screen.y - ui::px(190);
  ImGui::SetNextWindowPos({std::min(box.x, screen.x - width - ui::px(26)),
                           above ? box.y - ui::px(3) : box.y + ImGui::GetFrameHeight() + ui::px(3)},
                          ImGuiCond_Always, {0, above ? 1.0F : 0.0F});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {ui::px(9), ui::px(8)});
  ImGui::Begin("##formula help", nullptr,
               ImGuiWindowFlags_Tooltip | ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                   ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoFocusOnAppearing |
                   ImGuiWindowFlags_NoNav | ImGuiWindowFlags_NoSavedSettings);
  ImGui::PopStyleVar();

  const std::string text = draft.value_or("");
  offer_names(form.level(), last_word(text), width);

  ImGui::PushTextWrapPos(ImGui::GetCursorPosX() + width);
  if (const auto value = typed_formula(form.level(), field, text); !value && !text.empty()) {
    ui::label(value.error(), ui::color::error, ui::Font::small);
  }
  ui::label(field.key == "if" ? "<  <=  >  >=  ==  !=  and  or  not  +  -  *  /  %"
                              : "+  -  *  /  %  min(a, b)  max(a, b)  floor(a)  abs(a)",
            ui::color::faint, ui::Font::small);
  ImGui::PopTextWrapPos();

  const ImVec2 min = ImGui::GetWindowPos();
  const ImVec2 size = ImGui::GetWindowSize();
  if (ImGui::IsMouseHoveringRect(min, {min.x + size.x, min.y + size.y}, false)) {
    ImGui::GetIO().MouseClicked[0] = false;
  }
  ImGui::End();
}

}  // namespace

NumberEdit formula_box(Form& form, const Bound& bound, NumberLook look) {
  const Field& field = bound.field;
  Memory& memory = form.memory;
  const ImGuiID id = box_id(field.key);
  const Reading reading = bound.effective();
  const bool is_condition = field.key == "if";

  const bool holds_formula = !reading.mixed() && !reading.first().text().empty();
  if (holds_formula) {
    look.text = reading.first().text();
    look.suffix.clear();
  }
  if (is_condition && !reading.mixed()) look.hint = "always";

  // What was refused stays in the box, to be mended.
  const bool is_refused = memory.complaint_about == id && !memory.refused.empty();
  if (is_refused) look.text = memory.refused;

  if (memory.typing == id) {
    const std::optional<std::string> draft = draft_of(field.key);
    const bool is_wordy = draft && !draft->empty() && !typed_number(*draft, field.unit);
    if (field.kind == FieldKind::formula || holds_formula || is_refused || is_wordy) {
      draw_formula_help(form, field, draft);
    }
  }

  const ImU32 ink = holds_formula ? ui::color::success : ui::color::text;
  look.ink = is_refused && memory.typing != id ? ui::color::error : ink;
  look.drags = !holds_formula && !is_condition && !is_refused;

  const bool was_typing = memory.typing == id;
  const BoxEdit edit = draggable_box(memory, field.key, look);
  if (edit.dragged) {
    if (memory.complaint_about == id) memory.complaint_about = 0;
    return {NumberEdit::Kind::dragged, *edit.dragged};
  }
  if (!edit.typed) {
    if (is_refused && was_typing && ImGui::IsKeyPressed(ImGuiKey_Escape, false)) {
      memory.complaint_about = 0;
    }
    return {};
  }

  memory.complaint_about = 0;
  memory.refused.clear();
  if (edit.typed->find_first_not_of(' ') == std::string::npos) return {NumberEdit::Kind::cleared};

  const auto value = typed_formula(form.level(), field, *edit.typed);
  if (!value) {
    memory.complaint_about = id;
    memory.complaint = value.error();
    memory.refused = *edit.typed;
    return {};
  }
  if (value->is_number() && field.takes_formula) return {NumberEdit::Kind::typed, value->number()};

  form.set(bound.place, *value);
  return {};
}

}  // namespace kasuri::forms
