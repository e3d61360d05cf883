#include "editor/ui/dialogs/file_browser.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "editor/document/asset_import.hpp"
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
  several_.clear();
  anchor_ = 0;
  pictures_.forget();
}

void FileBrowser::finish(const std::string& path) {
  open_ = false;
  request_.give({path});
}

void FileBrowser::accept() {
  if (!several_.empty()) {
    std::vector<std::string> paths;
    for (const FolderEntry& entry : entries_) {
      if (is_chosen(entry)) paths.push_back(join_path(folder_, entry.name));
    }
    open_ = false;
    return request_.give(paths);
  }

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
  several_.clear();
  focus_name_ = true;
}

bool FileBrowser::is_chosen(const FolderEntry& entry) const {
  return several_.empty() ? entry.name == name_ : several_.contains(entry.name);
}

void FileBrowser::click(std::size_t index) {
  const ImGuiIO& io = ImGui::GetIO();
  const bool adds = (io.KeyCtrl || io.KeyShift) && request_.chosen_several;
  const std::size_t from = adds && io.KeyShift ? anchor_ : index;

  std::set<std::string> files;
  for (std::size_t i = 0; adds && i < entries_.size(); ++i) {
    const bool reached = i >= std::min(from, index) && i <= std::max(from, index);
    const bool chosen = io.KeyShift ? reached : reached != is_chosen(entries_[i]);
    if (chosen && !entries_[i].folder) files.insert(entries_[i].name);
  }

  anchor_ = from;
  choose(files.size() == 1 ? FolderEntry{*files.begin()} : entries_[index]);
  if (files.size() < 2) return;
  name_ = fmt::format("{} files", files.size());
  several_ = std::move(files);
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

bool FileBrowser::draw_tile(std::size_t index, ImVec2 size) {
  const FolderEntry& entry = entries_[index];
  ui::push_text_id(entry.name);
  const bool clicked = ImGui::InvisibleButton("tile", size);
  ImGui::PopID();
  ui::record(entry.name);
  ui::tooltip(entry.name);

  ImDrawList& list = *ImGui::GetWindowDrawList();
  const ImVec2 min = ImGui::GetItemRectMin();
  const ImVec2 max = ImGui::GetItemRectMax();
  const ImU32 idle = ImGui::IsItemHovered() ? ui::color::control : ui::color::raised;
  list.AddRectFilled(min, max, is_chosen(entry) ? ui::color::selected : idle, px(6));

  const float side = px(FilePictures::side);
  const ImVec2 corner{std::round((min.x + max.x - side) / 2), min.y + px(5)};
  const ImVec2 far_corner{corner.x + side, corner.y + side};
  ImTextureID picture =
      entry.folder ? nullptr : pictures_.of(editor_, join_path(folder_, entry.name), index);
  if (picture != nullptr) {
    list.AddImage(picture, corner, far_corner);
    ui::record(entry.name + "/thumbnail", corner, far_corner);
  } else {
    ui::draw_icon(list, {corner.x + side / 2, corner.y + side / 2},
                  entry.folder ? Icon::folder : Icon::file, ui::color::dim);
  }

  const float words = std::min(ui::text_size(entry.name, ui::Font::small).x, size.x - px(6));
  const float left = (min.x + max.x - words) / 2;
  ui::draw_text_in(list, {left, far_corner.y}, {left + words, max.y}, entry.name, ui::color::text,
                   ui::Font::small);
  return clicked;
}

void FileBrowser::draw_entries() {
  if (entries_.empty() && request_.mode == FileRequest::Mode::folder) {
    ui::empty_state(Icon::open, "No folders in here", "You can choose this one.");
  } else if (entries_.empty()) {
    ui::empty_state(Icon::open, "Nothing to show", "This folder has no files of this kind.");
  }

  // A folder with no picture in it reads better as a list.
  const bool tiles = !all_files_ && request_.mode == BrowseMode::open &&
                     std::ranges::any_of(entries_, [](const FolderEntry& entry) {
                       return !entry.folder && media_kind(entry.name) == FileKind::image;
                     });
  const ImVec2 gap = ImGui::GetStyle().ItemSpacing;
  const float room = ImGui::GetContentRegionAvail().x + gap.x;
  const std::size_t columns =
      tiles ? std::max<std::size_t>(static_cast<std::size_t>(room / px(104)), 1) : 1;
  const ImVec2 tile{std::max(std::floor(room / static_cast<float>(columns)) - gap.x, px(8)),
                    px(FilePictures::side + 28)};
  pictures_.update(editor_);

  const float pitch = (tiles ? tile.y : px(18)) + gap.y;
  if (const auto index = std::exchange(scroll_to_, std::nullopt)) {
    const std::size_t line = *index / columns;
    ImGui::SetScrollY(
        std::max(static_cast<float>(line) * pitch - ImGui::GetWindowHeight() / 2, 0.0F));
  }

  std::optional<FolderEntry> opened;
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>((entries_.size() + columns - 1) / columns), pitch);
  while (clipper.Step()) {
    const std::size_t end =
        std::min(static_cast<std::size_t>(clipper.DisplayEnd) * columns, entries_.size());
    for (std::size_t i = static_cast<std::size_t>(clipper.DisplayStart) * columns; i < end; ++i) {
      const FolderEntry& entry = entries_[i];
      if (i % columns != 0) ImGui::SameLine();
      const Icon icon = entry.folder ? Icon::folder : Icon::file;
      if (tiles ? draw_tile(i, tile) : ui::selectable(entry.name, is_chosen(entry), icon)) click(i);
      if (ImGui::IsItemClicked() && editor_.input.pressed_twice() && !ImGui::GetIO().KeyCtrl)
        opened = entry;
    }
  }
  if (!opened) return;

  if (opened->folder) {
    if (name_ == opened->name) name_ = request_.name;
    go_to(join_path(folder_, opened->name));
  } else {
    choose(*opened);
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
  if (ui::text_field("File name", name_, {.hint = hint, .live = true, .focus = focus})) {
    trouble_.clear();
    several_.clear();
  }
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
  if (trouble_.empty() && request_.chosen_several && request_.mode == BrowseMode::open) {
    ImGui::SameLine(0, px(20));
    ui::label("Ctrl+click or Shift+click chooses several", ui::color::faint);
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
