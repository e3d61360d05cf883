#include "editor/ui/logic/sentence.hpp"

#include <algorithm>
#include <utility>

#include "editor/document/logic_names.hpp"
#include "editor/document/number_text.hpp"
#include "editor/ui/forms/field_rows.hpp"
#include "editor/ui/forms/numbers.hpp"
#include "editor/ui/forms/pickers.hpp"
#include "editor/ui/forms/rows.hpp"
#include "editor/ui/kit/kit.hpp"
#include "shared/format/files.hpp"
#include "shared/level/logic.hpp"

namespace kasuri::forms {
namespace {

float box_width(const Form& form, const Bound& bound) {
  const Field& field = bound.field;
  const Value value = bound.effective().first();
  float width = ui::text_size(value.is_text() ? value.text() : short_number(value.number())).x;
  if (!value.is_text()) {
    width += ui::text_size(number_suffix(field, value), ui::Font::small).x + ui::px(4);
  }

  const ImGuiID id = box_id(field.key);
  const bool is_edited = form.memory.typing == id || form.memory.complaint_about == id;
  if (field.key == "if") return std::max(width + ui::px(20), ui::px(is_edited ? 260 : 90));
  if (is_edited && field.kind == FieldKind::formula)
    return std::max(width + ui::px(20), ui::px(110));
  return std::max(width + ui::px(20), ui::px(40));
}

float slot_width(const Form& form, const Bound& bound) {
  const std::string text = bound.effective().first().text();
  const auto picker = [](std::string_view shown, float more) {
    return ui::text_size(shown).x + ui::px(32 + more);
  };

  switch (bound.field.kind) {
    case FieldKind::number:
    case FieldKind::integer:
    case FieldKind::formula:
      return box_width(form, bound);
    case FieldKind::numbers:
      return ui::px(132);
    case FieldKind::color:
      return ImGui::GetFrameHeight();
    case FieldKind::file:
      return picker(name_of(text), 8);
    case FieldKind::choice:
      return picker(title_of(text), 0);
    case FieldKind::type:
    case FieldKind::category:
      return text.empty() ? picker(unnamed_text(bound.field), 0) : picker(text, 22);
    default:
      if (bound.field.key == "text")
        return std::max(ui::text_size(text).x + ui::px(20), ui::px(90));
      return picker(text.empty() ? unnamed_text(bound.field) : text, 0);
  }
}

/// One click names the objects afresh, and the rows below narrow that down.
void which_menu(Form& form, const Bound& bound, bool of_action) {
  const Value& which = bound.reading.first();
  const Level& level = form.level();
  const auto pick = [&](const char* key, const std::string& name) {
    const Value chosen = name.empty() ? Value::record() : Value::record().with(key, name);
    const bool keeps_phase = !of_action && which.has("phase");
    form.set(bound.place, keeps_phase ? chosen.with("phase", which["phase"]) : chosen,
             "Change trigger");
  };

  // The lists give way to the rows below them.
  const bool narrowing = ImGui::GetStateStorage()->GetBool(ImGui::GetID("narrow"));
  bool picked = false;
  const auto column = [&](const char* title, const std::function<void()>& choices) {
    ImGui::BeginGroup();
    ui::label(title, ui::color::faint, ui::Font::small);
    const ui::Scope scope(title);
    ImGui::BeginChild("choices", {ui::px(150), ui::px(narrowing ? 96 : 240)});
    choices();
    ImGui::EndChild();
    ImGui::EndGroup();
  };
  const auto offer = [&](bool chosen, const char* key, const std::string& name) {
    if (chosen) pick(key, name);
    picked = picked || chosen;
  };

  column("Types", [&] {
    for (const std::string& type : type_names(level)) {
      offer(type_choice(form, type, which["type"].text() == type), "type", type);
    }
  });
  ImGui::SameLine();
  column("Categories", [&] {
    for (const std::string& name : category_names(level)) {
      offer(category_choice(form, name, which["category"].text() == name), "category", name);
    }
  });
  ImGui::SameLine();
  column("Others", [&] {
    const Value& when = level.root["triggers"].item(bound.place.steps[1].index.value_or(0))["when"];
    if (!of_action || has_live_object(when)) {
      offer(ui::selectable(of_action ? "That object" : "Anything", which.members().empty(),
                           Icon::target),
            "", "");
    }
    if (form.document.selection().size() == 1) {
      const std::string& id = form.document.level().objects[form.document.selection().front()].id;
      offer(ui::selectable("The selected one", which["id"].text() == id, Icon::pointer), "id", id);
    }
    for (const std::string& group : names_for(level, Named::group, bound.place)) {
      offer(ui::selectable(group, which["group"].text() == group, Icon::folder), "group", group);
    }
  });
  if (picked) ImGui::CloseCurrentPopup();

  ImGui::Separator();
  const float inset = std::exchange(form.inset, 0.0F);
  if (fold("narrow", "Combine several, or add a phase", "Fewer")) record_rows(form, bound);
  form.inset = inset;
}

}  // namespace

Sentence::Sentence(Form& form, float margin)
    : form_(form), left_(ImGui::GetCursorScreenPos().x), right_(left_ + room(form) - margin) {}

Sentence::~Sentence() {
  if (!complains_ || form_.memory.complaint_about == 0) return;
  ImGui::PushTextWrapPos(ImGui::GetCursorPosX() + room(form_));
  ui::label(form_.memory.complaint, ui::color::error, ui::Font::small);
  ImGui::PopTextWrapPos();
}

float Sentence::make_room(float width) {
  const float indent = ui::px(14);
  if (!std::exchange(begun_, true)) return std::min(width, right_ - left_);

  if (ImGui::GetItemRectMax().x + ui::px(5) + width <= right_) {
    ImGui::SameLine(0, ui::px(5));
    return width;
  }
  ImGui::SetCursorScreenPos({left_ + indent, ImGui::GetCursorScreenPos().y});
  return std::max(ui::px(20), std::min(width, right_ - left_ - indent));
}

void Sentence::words(std::string_view text, ImU32 color) {
  ImGui::Dummy({make_room(ui::text_size(text).x + 1), ImGui::GetFrameHeight()});
  ui::draw_text_in(*ImGui::GetWindowDrawList(), ImGui::GetItemRectMin(), ImGui::GetItemRectMax(),
                   text, color);
}

bool Sentence::pill(std::string_view name, std::string_view text, ImU32 color) {
  const float width = make_room(ui::text_size(text).x + ui::px(15));
  ui::push_text_id(name);
  const bool pressed = ImGui::InvisibleButton("pill", {width, ImGui::GetFrameHeight()});
  ImGui::PopID();
  ui::record(name);

  const ImVec2 min = ImGui::GetItemRectMin();
  const ImVec2 max = ImGui::GetItemRectMax();
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(min, max, ui::faded(color, ImGui::IsItemHovered() ? 0.26F : 0.13F), ui::px(5));
  ui::draw_text_in(list, {min.x + ui::px(7), min.y}, {max.x - ui::px(5), max.y}, text, color);
  return pressed;
}

void Sentence::which_slot(const Bound& bound) {
  const bool of_action = bound.place.steps[2].key == "do";
  const bool shows_phase = bound.field.key == "phase" || bound.field.key == "timeout";
  const Value& which = bound.reading.first();

  std::string text = which_words(form_.level(), which, of_action);
  if (which.has("phase") && !shows_phase) text += " in " + which["phase"].text();
  if (pill("which", text, ui::color::text)) ImGui::OpenPopup("which");
  ui::tooltip("Which objects", bound.field.help);
  if (!begin_dropdown("which")) return;
  which_menu(form_, bound, of_action);
  ImGui::EndPopup();
}

void Sentence::slot(const Bound& bound, bool needed) {
  if (bound.field.record != nullptr) return which_slot(bound);

  Field field = bound.field;
  field.required = field.required || needed;
  const Bound shown{field, bound.place, bound.reading};

  // Widgets fill the room that they are given.
  const float width = make_room(slot_width(form_, shown));
  const float inset = std::exchange(form_.inset, ImGui::GetContentRegionAvail().x - width);
  form_.in_sentence = true;
  ImGui::BeginGroup();
  field_widget(form_, shown);
  ImGui::EndGroup();
  form_.in_sentence = false;
  form_.inset = inset;
  complains_ = complains_ || has_complaint(form_.memory, field);
}

void Sentence::phrase(const Phrase& phrase, const Bound& owner, ImU32 color,
                      const std::function<void()>& choose) {
  for (std::string_view rest = phrase.sentence; !rest.empty();) {
    const char opening = rest.front();
    const bool is_plain = opening != '[' && opening != '{';
    const std::size_t end = std::min(rest.find(is_plain         ? ' '
                                               : opening == '[' ? ']'
                                                                : '}'),
                                     rest.size());
    const std::string_view part = is_plain ? rest.substr(0, end) : rest.substr(1, end - 1);
    rest.remove_prefix(std::min(rest.size(), end + (is_plain ? 1 : 2)));

    const std::size_t slash = part.find('/');
    if (is_plain) {
      words(part);
    } else if (opening == '[') {
      if (pill("phrase", part, color)) ImGui::OpenPopup("phrases");
      ui::tooltip(owner.field.record->find(phrase.key)->help);
      if (!begin_dropdown("phrases")) continue;
      choose();
      ImGui::EndPopup();
    } else if (slash != std::string_view::npos) {
      const Bound outer = owner.member(part.substr(0, slash));
      const ui::Scope scope(outer.field.key);
      slot(outer.member(part.substr(slash + 1)), !outer.field.record->forms.empty());
    } else if (part == "ticks") {
      const Bound ticks = owner.member(part);
      Field usual = ticks.field;
      Action action;
      if (phrase.key == "shake" || phrase.key == "flash") action.shake = 0;
      usual.fallback = action.lasts();
      slot({usual, ticks.place, ticks.reading}, false);
    } else {
      slot(owner.member(part), part == phrase.key);
    }
  }
}

const Phrase* phrase_menu(std::span<const Phrase> phrases, const Phrase* current,
                          const Field& owner) {
  const Phrase* chosen = nullptr;
  std::string_view section;
  bool wrapped = false;

  ImGui::BeginGroup();
  for (const Phrase& phrase : phrases) {
    if (phrase.section != section) {
      const bool wraps = !wrapped && 2 * (&phrase - phrases.data()) + 4 >= std::ssize(phrases);
      if (wraps) {
        ImGui::EndGroup();
        ImGui::SameLine(0, ui::px(14));
        ImGui::BeginGroup();
      } else if (!section.empty()) {
        ImGui::Dummy({0, ui::px(2)});
      }
      wrapped = wrapped || wraps;
      section = phrase.section;
      ui::label(section, ui::color::faint, ui::Font::small);
    }

    const std::string title(phrase.title);
    if (ImGui::Selectable(title.c_str(), &phrase == current, 0, {ui::px(150), 0})) chosen = &phrase;
    ui::record(title);
    ui::tooltip(owner.record->find(phrase.key)->help);
  }
  ImGui::EndGroup();
  return chosen == current ? nullptr : chosen;
}

}  // namespace kasuri::forms
