#include "editor/ui/dialogs/file_browser.hpp"

#include <algorithm>

#include "editor/system/page.hpp"
#include "editor/ui/editor.hpp"
#include "editor/ui/kit/kit.hpp"
#include "editor/ui/kit/widgets.hpp"
#include "editor/ui/web/transfers.hpp"
#include "shared/format/files.hpp"
#include "shared/text/text.hpp"

namespace kasuri {
namespace {

using ui::px;
using BrowseMode = FileRequest::Mode;

std::string typed_path(const std::string& folder, const std::string& text) {
  const bool from_home = text == "~" || text.starts_with("~/");
  return absolute_path(from_home ? home_folder() + text.substr(1) : join_path(folder, text));
}

bool has_extension(const std::vector<std::string>& extensions, std::string_view name) {
  return extensions.empty() ||
         std::ranges::find(extensions, extension_of(name)) != extensions.end();
}

}  // namespace

void FileBrowser::open(FileRequest request, Tie tie) {
  tie_ = std::move(tie);
  request_ = std::move(request);
  open_ = true;
  all_files_ = false;
  name_ = request_.name;
  go_to(request_.folder);
}

bool FileBrowser::suits(const FolderEntry& entry) const {
  if (all_files_) return true;
  if (entry.name.starts_with('.')) return false;
  return entry.folder ||
         (request_.mode != BrowseMode::folder && has_extension(request_.extensions, entry.name));
}

void FileBrowser::go_to(const std::string& folder) {
  FolderListing listing = list_folder(folder);
  focus_name_ = true;
  if (!listing.trouble.empty() && !folder_.empty()) {
    trouble_ = short_path(folder) + ": " + listing.trouble;
    return;
  }

  folder_ = folder;
  trouble_ = listing.trouble;
  entries_ = std::move(listing.entries);
  std::erase_if(entries_, [this](const FolderEntry& entry) { return !suits(entry); });
  scroll_to_ = 0;
}

void FileBrowser::finish(const std::string& path) {
  open_ = false;
  request_.give({path});
}

void FileBrowser::accept() {
  std::string path = typed_path(folder_, name_);
  focus_name_ = true;
  if (request_.mode == BrowseMode::folder) {
    if (file_exists(path) && !is_folder(path)) {
      trouble_ = in_quotes(name_) + " is a file, not a folder.";
    } else {
      finish(path);
    }
    return;
  }

  if (is_folder(path)) {
    name_ = request_.name;
    go_to(path);
    return;
  }

  if (request_.mode == BrowseMode::open) {
    if (file_exists(path)) {
      finish(path);
    } else {
      trouble_ = "There is no file " + in_quotes(name_) + " here.";
    }
    return;
  }

  if (!has_extension(request_.extensions, path)) path += request_.extensions.front();
  if (!is_folder(folder_of(path))) {
    trouble_ = "There is no folder " + in_quotes(folder_of(path)) + ".";
  } else if (file_exists(path)) {
    focus_name_ = false;
    editor_.dialogs.ask({"Replace the file?",
                         name_of(path) + " exists already.",
                         {{"Replace", [this, path] { finish(path); }, true},
                          {"Cancel", [this] { focus_name_ = true; }}}},
                        tie_);
  } else {
    finish(path);
  }
}

void FileBrowser::choose(const FolderEntry& entry) {
  if (!entry.folder || request_.mode != BrowseMode::save) name_ = entry.name;
  trouble_.clear();
  focus_name_ = true;
}

void FileBrowser::draw_new_folder() {
  if (ui::icon_button("New folder", Icon::add)) ImGui::OpenPopup("new folder");
  if (!ui::begin_popup("new folder")) return;

  std::string name;
  const ui::FieldStyle style{
      .hint = "Name of the new folder", .width = px(220), .focus = ImGui::IsWindowAppearing()};
  if (ui::text_field("Folder name", name, style) && !name.empty()) {
    const std::string path = typed_path(folder_, name);
    if (const Result<void> made = make_folders(path)) {
      go_to(path);
    } else {
      trouble_ = made.error().message;
    }
    ImGui::CloseCurrentPopup();
  }
  ImGui::EndPopup();
}

void FileBrowser::draw_location() {
  if (ui::icon_button("Parent folder", Icon::arrow_up, false, folder_ != "/"))
    go_to(typed_path(folder_, ".."));
  ImGui::SameLine();

  std::string text = folder_;
  if (ui::text_field("Folder", text, {.width = -px(32), .icon = Icon::folder}))
    go_to(typed_path(folder_, text));
  ImGui::SameLine();
  draw_new_folder();
}

void FileBrowser::draw_places(float height) {
  std::vector<std::tuple<std::string, std::string, Icon>> places{
      {in_browser ? "This browser" : "Home", home_folder(), Icon::home},
      {"Samples", editor_.folders.samples, Icon::star},
      {"Computer", in_browser ? computer_folder : "/", Icon{0xf108}}};
  if (in_browser && names_in(computer_folder).empty()) places.pop_back();
  std::vector<std::string> recent{absolute_path(".")};
  for (const std::string& path : editor_.workspace.recent_files()) {
    recent.push_back(folder_of(path));
  }
  for (const std::string& folder : recent) {
    const bool listed =
        std::ranges::any_of(places, [&](auto& place) { return std::get<1>(place) == folder; });
    if (!listed && places.size() < 10) places.emplace_back(name_of(folder), folder, Icon::clock);
  }

  if (ui::begin_child("places", {px(150), height}, {px(4), px(8)})) {
    for (const auto& [name, folder, icon] : places) {
      const ui::Scope scope(folder);
      if (ui::selectable(name, folder == folder_, icon)) go_to(folder);
      ui::tooltip(folder);
    }
  }
  ImGui::EndChild();
}

void FileBrowser::draw_entries() {
  if (entries_.empty() && request_.mode == FileRequest::Mode::folder) {
    ui::empty_state(Icon::open, "No folders in here", "You can choose this one.");
  } else if (entries_.empty()) {
    ui::empty_state(Icon::open, "Nothing to show", "This folder has no files of this kind.");
  }

  const float pitch = px(18) + ImGui::GetStyle().ItemSpacing.y;
  if (const auto line = std::exchange(scroll_to_, std::nullopt)) {
    ImGui::SetScrollY(
        std::max(static_cast<float>(*line) * pitch - ImGui::GetWindowHeight() / 2, 0.0F));
  }

  std::optional<FolderEntry> opened;
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(entries_.size()), pitch);
  while (clipper.Step()) {
    for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
      const FolderEntry& entry = entries_[static_cast<std::size_t>(i)];
      if (ui::selectable(entry.name, entry.name == name_, entry.folder ? Icon::folder : Icon::file))
        choose(entry);
      if (ImGui::IsItemClicked() && editor_.input.pressed_twice()) opened = entry;
    }
  }
  if (!opened) return;

  if (opened->folder) {
    if (name_ == opened->name) name_ = request_.name;
    go_to(join_path(folder_, opened->name));
  } else {
    name_ = opened->name;
    accept();
  }
}

void FileBrowser::draw_name() {
  ImGui::AlignTextToFramePadding();
  ui::label("Name", ui::color::dim);
  ImGui::SameLine();

  const bool focus = focus_name_ && !ImGui::IsAnyMouseDown();
  if (focus) {
    focus_name_ = false;
    ++name_edition_;
  }

  ImGui::PushID(static_cast<int>(name_edition_));
  const char* hint =
      request_.mode == BrowseMode::folder ? "Empty for this folder" : "A name, or a whole path";
  if (ui::text_field("File name", name_, {.hint = hint, .live = true, .focus = focus}))
    trouble_.clear();
  ImGui::PopID();

  if (ImGui::IsItemDeactivated() && ImGui::IsKeyPressed(ImGuiKey_Escape, false)) open_ = false;
  if (ImGui::IsItemDeactivated() && ImGui::IsKeyPressed(ImGuiKey_Enter, false)) accept();

  const int step = static_cast<int>(ImGui::IsKeyPressed(ImGuiKey_DownArrow)) -
                   static_cast<int>(ImGui::IsKeyPressed(ImGuiKey_UpArrow));
  if (step != 0 && !entries_.empty() && request_.mode != BrowseMode::save) {
    const auto at = std::ranges::find(entries_, name_, &FolderEntry::name);
    const std::ptrdiff_t next = at == entries_.end() ? 0 : at - entries_.begin() + step;
    scroll_to_ =
        static_cast<std::size_t>(std::clamp<std::ptrdiff_t>(next, 0, std::ssize(entries_) - 1));
    choose(entries_[*scroll_to_]);
  }
}

void FileBrowser::draw() {
  if (!ui::begin_dialog(request_.title, open_, tie_, {760, 520})) return;

  draw_location();
  if constexpr (in_browser) {
    draw_transfer_buttons(editor_, folder_, name_, [this](const std::string& name) {
      go_to(folder_);
      if (request_.mode != BrowseMode::save) name_ = name;
    });
  }
  const float height = std::max(ImGui::GetContentRegionAvail().y - px(72), px(40));
  draw_places(height);
  ImGui::SameLine();

  ImGui::PushStyleColor(ImGuiCol_ChildBg, ui::color::field);
  ImGui::PushStyleVar(ImGuiStyleVar_ChildRounding, px(6));
  if (ui::begin_child("entries", {0, height}, {px(10), px(8)})) draw_entries();
  ImGui::EndChild();
  ImGui::PopStyleVar();
  ImGui::PopStyleColor();
  draw_name();

  const ImVec2 line = ImGui::GetCursorPos();
  ImGui::Spacing();
  if (!trouble_.empty()) {
    ImGui::AlignTextToFramePadding();
    ui::label(ui::elided(trouble_, ImGui::GetContentRegionAvail().x - px(190)), ui::color::error);
  } else if (ui::checkbox("Show all files", all_files_)) {
    go_to(folder_);
  }

  ImGui::SetCursorPos(line);
  const BrowseMode mode = request_.mode;
  const char* verb = mode == BrowseMode::open   ? "Open"
                     : mode == BrowseMode::save ? "Save"
                                                : "Choose";
  const int pressed =
      ui::dialog_buttons({verb, "Cancel"}, !name_.empty() || mode == BrowseMode::folder);
  if (pressed == 0) accept();
  if (pressed == 1) open_ = false;
  ui::end_dialog();
}

}  // namespace kasuri
