#include <fmt/core.h>

#include <algorithm>

#include "editor/document/arrange.hpp"
#include "editor/ui/dialogs/file_browser.hpp"
#include "editor/ui/shell/panel_layout.hpp"
#include "editor/ui/shell/shell.hpp"
#include "runtime/scene/object_picture.hpp"
#include "shared/format/files.hpp"

// What the shell does for the panels.

namespace kasuri {

Document* Shell::document() {
  Tab* tab = workspace_.current();
  return tab == nullptr ? nullptr : &tab->document;
}

Document* Shell::find_document(std::uint64_t id) {
  Tab* tab = workspace_.find(id);
  return tab == nullptr ? nullptr : &tab->document;
}

bool Shell::open_file(const std::string& path) {
  const std::string file = absolute_path(path);
  const Result<void> opened = workspace_.open(file);
  if (opened) return true;

  const auto takes = [&](const auto& feature) { return feature->open_file(file); };
  if (file_exists(file) && std::ranges::any_of(features_, takes)) return true;

  log(opened.error());
  return false;
}

Document& Shell::open_level(Level level, const std::string& folder) {
  Document& opened = workspace_.open_untitled(std::move(level), folder).document;
  opened.mark_unsaved();
  return opened;
}

void Shell::save_then(std::function<void()> next) {
  if (Tab* tab = workspace_.current()) workspace_.save(*tab, next);
}

void Shell::log(Tone tone, std::string text) {
  messages_.add(tone, std::move(text));
  redraw();
}

void Shell::log(const Problem& problem) {
  log(problem.severity == Severity::error ? Tone::error : Tone::warning,
      problem.file.empty() ? problem.message : describe(problem));
}

void Shell::browse(FileRequest request) {
  browser_->open(std::move(request));
  await_field();
  redraw();
}

void Shell::ask(Question question) {
  questions_.push_back(std::move(question));
  input_.pause(2);
  redraw();
}

void Shell::defer(std::function<void()> action) {
  deferred_.push_back(std::move(action));
}

void Shell::run(std::string_view command) {
  const Command* found = commands_.find(command);
  if (found == nullptr) return;

  defer([this, found] {
    if (commands_.is_enabled(*found)) found->run();
  });
  if (found->label.ends_with("…")) await_field();
}

void Shell::show_panel(std::string_view title) {
  layout_->show(title);
  redraw();
}

View& Shell::view() {
  Tab* tab = workspace_.current();
  return tab == nullptr ? no_view_ : tab->view;
}

void Shell::reveal(const Selection& objects) {
  Document* shown = document();
  if (shown == nullptr) return;

  toolbox_.take(*shown, Tool::select);
  shown->select(objects);
  if (objects.empty()) return;

  const Rect bounds = bounds_of(shown->layout(), objects);
  const Rect visible = view().visible();
  if (!visible.contains(bounds.min) || !visible.contains(bounds.max)) {
    view() = fitted(view(), bounds, ui::px(48), view().zoom);
  }
}

bool Shell::shows_hitboxes() const {
  return preferences_["hitboxes"].flag(true);
}

const std::vector<Problem>& Shell::problems() const {
  static const std::vector<Problem> none;
  const Tab* tab = workspace_.current();
  return tab == nullptr ? none : tab->problems;
}

Thumbnail Shell::thumbnail(const Value& record) {
  const Document* shown = document();
  const bool has_sprite = shown != nullptr && record.has("sprite");
  const std::string name =
      fmt::format("thumbnail {} {} {} {}", record.hash(), kit_.scale, has_sprite ? shown->id() : 0,
                  has_sprite ? shown->assets_revision() : 0);
  if (const auto known = thumbnails_.find(name); known != thumbnails_.end()) return {known->second};

  // Textures that this frame has drawn must outlast it.
  constexpr std::size_t most_thumbnails = 512;
  if (thumbnails_.size() == most_thumbnails) {
    defer([this] {
      for (const auto& [old, texture] : std::exchange(thumbnails_, {})) {
        host_.drop_texture(old);
      }
    });
  }

  // At twice a list's icon and the size of a palette's tile, it is sharp in both.
  const double side = ui::px(40);
  DrawList list;
  list.begin({side, side});
  draw_object_in(list, pictures_, has_sprite ? shown->assets() : Assets{}, parts_of(record),
                 Rect{{}, {side, side}}.grown(-side / 20));
  return {thumbnails_[name] = render(name, list).texture};
}

Thumbnail Shell::render(std::string_view name, const DrawList& list) {
  return {host_.render(name, list, pictures_, {0, 0, 0, 0})};
}

bool Shell::key_down(int key) const {
  return input_.key_down(key) && !ui::is_typing() && !ui::is_popup_open();
}

void Shell::redraw() {
  if (!redraw_wanted_.exchange(true)) host_.wake();
}

void Shell::set_preference(std::string_view key, Value value) {
  preferences_.set(key, std::move(value));
}

void Shell::report_tick(double seconds, std::size_t objects, std::size_t pairs) {
  cost_.tick_seconds = seconds;
  cost_.live_objects = objects;
  cost_.pairs = pairs;
}

Feature* Shell::canvas_owner() const {
  for (auto feature = features_.rbegin(); feature != features_.rend(); ++feature) {
    if ((*feature)->takes_canvas()) return feature->get();
  }
  return nullptr;
}

bool Shell::game_has_keyboard() const {
  return std::ranges::any_of(features_, [](const auto& it) { return it->takes_keyboard(); });
}

std::string Shell::window_title() {
  const Document* shown = document();
  if (shown == nullptr) return "Kasuri";
  return fmt::format("{}{} - Kasuri", shown->modified() ? "*" : "", shown->title());
}

}  // namespace kasuri
