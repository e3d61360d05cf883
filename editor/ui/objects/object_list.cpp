#include "editor/ui/objects/object_list.hpp"

#include <algorithm>

#include "editor/document/hiding.hpp"
#include "editor/document/object_edits.hpp"
#include "editor/ui/editor.hpp"
#include "editor/ui/kit/panel_header.hpp"

namespace kasuri {
namespace {

using ui::px;

constexpr float list_line = 26;

bool all_marked(const Level& level, const Selection& objects, const Document::Ids& ids) {
  return objects.size() <= ids.size() && std::ranges::all_of(objects, [&](auto index) {
           return ids.contains(level.objects[index].id);
         });
}

std::size_t marks_of(const Document& document) {
  return document.hidden().size() * 2 + document.locked().size();
}

}  // namespace

void ObjectListPanel::rename_selection() {
  editor_.preferences.set("side_panels", true);
  search_.clear();
  rename_wanted_ = true;
  selection_.reset();
}

void ObjectListPanel::count_lines() {
  lines_ = 0;
  for (Section& section : sections_) {
    section.open =
        !search_.empty() || opened_.contains({section.contents.group, section.contents.name});
    section.first_line = lines_;
    lines_ += 1 + (section.open ? section.contents.objects.size() : 0);
  }
}

void ObjectListPanel::set_open(const Section& section, bool open) {
  if (open) {
    opened_.emplace(section.contents.group, section.contents.name);
  } else {
    opened_.erase({section.contents.group, section.contents.name});
  }
}

void ObjectListPanel::refresh(const Document& document) {
  const std::uint64_t roster = document.layout().roster_revision();
  if (document_ != document.id()) search_.clear();
  const bool stale = document_ != document.id() || roster_ != roster || searched_ != search_;
  if (stale) {
    sections_.clear();
    for (ObjectSection& contents : object_sections(document.level(), search_)) {
      sections_.push_back({std::move(contents)});
    }
    document_ = document.id();
    roster_ = roster;
    searched_ = search_;
    selection_.reset();
    renaming_.reset();
  }

  if (stale || marks_ != marks_of(document)) {
    marks_ = marks_of(document);
    for (Section& section : sections_) {
      section.hidden = all_marked(document.level(), section.contents.objects, document.hidden());
      section.locked = all_marked(document.level(), section.contents.objects, document.locked());
    }
  }

  count_lines();
  if (!selection_ || selection_->identity() != document.selection().identity())
    follow_selection(document);
}

void ObjectListPanel::follow_selection(const Document& document) {
  const Selection& selection = document.selection();
  selection_ = selection;

  for (Section& section : sections_) {
    const Selection& objects = section.contents.objects;
    const bool fewer = selection.size() < objects.size();
    section.selected = static_cast<std::size_t>(std::ranges::count_if(
        fewer ? selection : objects,
        [&](auto index) { return (fewer ? objects : selection).contains(index); }));
    if (selection.empty() || !objects.contains(selection.front())) continue;

    const bool whole_group = section.contents.group && objects == selection;
    if (rename_wanted_ && !whole_group) {
      set_open(section, true);
      count_lines();
    }

    const auto position = std::ranges::lower_bound(objects, selection.front()) - objects.begin();
    const bool on_heading = !section.open || (whole_group && rename_wanted_);
    scroll_to_ = section.first_line + (on_heading ? 0 : 1 + static_cast<std::size_t>(position));
  }

  if (std::exchange(rename_wanted_, false)) {
    renaming_ = scroll_to_;
    renaming_frames_ = 0;
  }
}

ObjectListPanel::Line ObjectListPanel::line_at(std::size_t number) const {
  const Section& section =
      *(std::ranges::upper_bound(sections_, number, {}, &Section::first_line) - 1);
  if (number == section.first_line) return {section};
  return {section, section.contents.objects.indices()[number - section.first_line - 1]};
}

void ObjectListPanel::click_line(Document& document, std::size_t number) {
  const ImGuiIO& io = ImGui::GetIO();
  Selection objects = line_at(number).objects();
  if (io.KeyShift && anchor_ < lines_) {
    std::vector<std::size_t> run;
    for (std::size_t i = std::min(anchor_, number); i <= std::max(anchor_, number); ++i) {
      const Line line = line_at(i);
      if (!line.object && line.section.open) continue;

      const Selection more = line.objects();
      run.insert(run.end(), more.begin(), more.end());
    }
    objects = Selection(std::move(run)).united(objects);
  } else {
    anchor_ = number;
    if (io.KeyCtrl) objects = document.selection().toggled(objects);
  }
  reveal(editor_, objects);
}

void ObjectListPanel::draw_name_field(Document& document, const Line& line, std::string name) {
  if (ui::text_field("Name", name, {.hint = "Name", .focus = renaming_frames_++ == 0})) {
    const Selection objects = line.object ? document.selection() : line.objects();
    const char* key = line.object ? "name" : "group";
    const std::string step =
        line.object ? "Rename " + objects_text(document.level(), objects) : "Rename group";
    document.apply(step, with_label(document.level(), objects, key, name));
  }
  if (renaming_frames_ > 3 && !ImGui::IsItemActive()) renaming_.reset();
}

void ObjectListPanel::draw_switches(Document& document, const Line& line, ImVec2 max,
                                    bool hovered) {
  const std::string* id = line.object ? &document.level().objects[*line.object].id : nullptr;
  const bool hidden = id != nullptr ? document.hidden().contains(*id) : line.section.hidden;
  const bool locked = id != nullptr ? document.locked().contains(*id) : line.section.locked;

  const auto toggle = [&](const char* name, Icon icon, bool on) {
    ImGui::SameLine(0, 0);
    const bool clicked = ImGui::InvisibleButton(name, {px(22), px(list_line)});
    ui::record(name);
    ui::tooltip(name);
    if (on || hovered) {
      const ImU32 ink = on                       ? ui::color::warning
                        : ImGui::IsItemHovered() ? ui::color::text
                                                 : ui::color::faint;
      ui::draw_icon(*ImGui::GetWindowDrawList(),
                    {ImGui::GetItemRectMin().x + px(10), max.y - px(13)}, icon, ink);
    }
    return clicked;
  };

  if (toggle(locked ? "Unlock" : "Lock", locked ? Icon::lock : Icon::unlock, locked)) {
    lock(document, line.objects(), !locked);
  }
  if (toggle(hidden ? "Show" : "Hide", hidden ? Icon::eye_off : Icon::eye, hidden)) {
    hide(document, line.objects(), !hidden);
  }
}

void ObjectListPanel::draw_line(Document& document, std::size_t number) {
  const Line line = line_at(number);
  const Section& section = line.section;
  const Level level = document.level();
  const Object* object = line.object ? &level.objects[*line.object] : nullptr;
  const std::string& given =
      object != nullptr ? object->overrides["name"].text() : section.contents.name;

  const ui::Scope scope(object != nullptr ? object->id : section.contents.name);
  ImGui::PushID(static_cast<int>(number));
  if (renaming_ == number) {
    draw_name_field(document, line, given);
    ImGui::PopID();
    return;
  }

  ImDrawList& list = *ImGui::GetWindowDrawList();
  const ImVec2 min = ImGui::GetCursorScreenPos();
  const ImVec2 max{min.x + ImGui::GetContentRegionAvail().x, min.y + px(list_line)};
  const bool hovered = ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem) &&
                       ImGui::IsMouseHoveringRect(min, max);
  const bool selected = object != nullptr ? document.selection().contains(*line.object)
                                          : section.selected == section.contents.objects.size();
  if (selected || hovered)
    list.AddRectFilled(min, max, selected ? ui::color::selected : ui::color::raised, px(5));

  if (ImGui::InvisibleButton("fold", {px(20), px(list_line)}) && object == nullptr)
    set_open(section, !section.open);
  ui::record("fold");
  ImGui::SameLine(0, 0);
  if (ImGui::InvisibleButton("line", {std::max(max.x - min.x - px(64), 1.0F), px(list_line)}))
    click_line(document, number);
  ui::record("line");

  if (ImGui::IsItemClicked(ImGuiMouseButton_Right)) {
    if (!selected) click_line(document, number);
    menu_wanted_ = true;
  }
  if (ImGui::IsItemClicked() && editor_.input.pressed_twice()) {
    const bool is_group = object == nullptr && section.contents.group;
    editor_.commands.run(is_group ? "edit.rename" : "type.workbench");
  }

  const float middle = (min.y + max.y) / 2;
  const float left = min.x + px(object != nullptr ? 34 : 22);
  if (object == nullptr) {
    ui::draw_icon(list, {min.x + px(10), middle},
                  section.open ? Icon::chevron_down : Icon::chevron_right, ui::color::dim);
  }
  if (object == nullptr && section.contents.group) {
    ui::draw_icon(list, {left + px(10), middle}, Icon::folder, ui::color::dim);
  } else {
    const Value& type =
        level.root["types"][object != nullptr ? object->type : section.contents.name];
    list.AddImage(editor_.thumbnails.of(type), {left, middle - px(10)},
                  {left + px(20), middle + px(10)});
  }

  const std::string& name = given.empty() && object != nullptr ? object->type : given;
  const std::string note =
      object != nullptr ? object->id : std::to_string(section.contents.objects.size());
  const float end = max.x - px(46);
  const float after = left + px(34) + ui::text_size(name).x;
  const bool touched = object == nullptr && section.selected > 0 && !selected;
  ui::draw_text_in(list, {left + px(27), min.y}, {end, max.y}, name,
                   touched ? ui::color::accent : ui::color::text);
  if (after + px(16) < end)
    ui::draw_text_in(list, {after, min.y + px(1)}, {end, max.y}, note, ui::color::faint,
                     ui::Font::small);

  draw_switches(document, line, max, hovered);
  ImGui::PopID();
}

void ObjectListPanel::draw_lines(Document& document) {
  if (lines_ == 0) {
    ui::empty_state(search_.empty() ? Icon::list : Icon::search,
                    search_.empty() ? "No objects yet" : "Nothing found",
                    search_.empty() ? "What you place is listed here."
                                    : "Names, ids, types and groups are searched.");
    return;
  }

  if (const std::optional<std::size_t> line = std::exchange(scroll_to_, std::nullopt)) {
    const float y = static_cast<float>(*line) * px(list_line);
    const float height = ImGui::GetWindowHeight() - px(list_line);
    if (y < ImGui::GetScrollY() || y > ImGui::GetScrollY() + height)
      ImGui::SetScrollY(std::max(y - height / 2, 0.0F));
  }

  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(lines_), px(list_line));
  while (clipper.Step()) {
    for (int number = clipper.DisplayStart; number < clipper.DisplayEnd; ++number) {
      draw_line(document, static_cast<std::size_t>(number));
    }
  }
  ImGui::PopStyleVar();

  if (std::exchange(menu_wanted_, false)) ImGui::OpenPopup("object menu");
  if (ui::begin_popup("object menu")) {
    editor_.commands.draw_items({"type.workbench", "", "edit.rename", "edit.group", "edit.ungroup",
                                 "", "view.fit_selection", "select.same_type", "", "edit.duplicate",
                                 "edit.delete"});
    ImGui::EndPopup();
  }
}

void ObjectListPanel::draw() {
  Document& document = *editor_.document();
  const float top = draw_panel_header("Objects");
  if (ui::icon_button("Group the selection", Icon{0xf247}, false, !document.selection().empty()))
    editor_.commands.run("edit.group");

  ImGui::SetCursorPos({px(10), top + px(2)});
  ui::text_field("Search", search_,
                 {.hint = "Search", .width = -px(10), .live = true, .icon = Icon::search});

  refresh(document);
  if (ui::begin_child("lines", {0, 0}, {px(6), 0})) draw_lines(document);
  ImGui::EndChild();
}

}  // namespace kasuri
