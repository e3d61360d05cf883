#include <fmt/core.h>

#include "editor/document/asset_import.hpp"
#include "editor/ui/forms/pickers.hpp"
#include "editor/ui/forms/rows.hpp"
#include "runtime/media/image.hpp"
#include "shared/format/files.hpp"

namespace kasuri::forms {
namespace {

std::string kind_noun(FileKind kind) {
  if (kind == FileKind::image) return "an image";
  if (kind == FileKind::font) return "a font";
  return kind == FileKind::sound ? "a sound" : "a BulletML file";
}

void file_menu(Form& form, const Bound& bound, const std::string& current) {
  const Field& field = bound.field;
  const bool effect = field.file == FileKind::sound && field.key != "music";

  if (ui::selectable("Browse\u2026", false, Icon::open)) {
    choose_file(form, field.file,
                [set = form.later(bound.place)](const std::string& path) { set(path); });
  }
  if (leaves_folder(current) && !form.document.path().empty() &&
      ui::selectable(form.of_pack ? "Copy into the game's folder" : "Copy into the level's folder",
                     false, Icon::import)) {
    const std::string file = join_path(form.document.folder(), current);
    if (const auto path = bring_file(form.editor, form.document, file, field.file)) {
      form.set(bound.place, *path);
    }
  }

  if (!field.required &&
      ui::selectable(effect || field.file == FileKind::font ? "Built-in" : "None", current.empty(),
                     Icon::close)) {
    form.set(bound.place, {});
  }
  const bool can_be_silent =
      effect || (field.file == FileKind::sound && (field.required || form.of_pack));
  if (can_be_silent && ui::selectable("Silent", current == "none", Icon::mute))
    form.set(bound.place, "none");

  for (const auto& [path, asset] : form.document.assets()) {
    if (asset.kind == field.file && ui::selectable(path, path == current, Icon::file)) {
      form.set(bound.place, path);
    }
  }
}

}  // namespace

std::optional<std::string> bring_file(Editor& editor, const EditedFile& document,
                                      const std::string& file, FileKind kind) {
  // An untitled level has no folder of its own to copy into yet.
  const bool copy = !document.path().empty();
  const Result<std::string> path = import_asset(file, kind, document.folder(), copy);
  if (!path) {
    editor.messages.add(path.error());
    return std::nullopt;
  }

  if (absolute_path(join_path(document.folder(), *path)) != absolute_path(file)) {
    editor.messages.add(Tone::info, "Copied " + name_of(file) + " to " + *path);
  }
  return *path;
}

void note_shrinking(Editor& editor, const std::string& path, Vec2 image, Vec2 shown) {
  if (shown.x >= image.x) return;
  editor.messages.add(
      Tone::warning,
      fmt::format("{} is {} \u00d7 {}, so it is shown smaller, at {} \u00d7 {}. Change Size in the "
                  "inspector or, for a sheet of frames, the sprite's Columns and Rows.",
                  name_of(path), image.x, image.y, shown.x, shown.y));
}

void give_sprite(Editor& editor, Document& document, const Subject& subject, const Place& owner,
                 const std::string& path) {
  Assets assets = document.assets();
  const std::string bytes =
      read_file(join_path(document.folder(), path), limits::asset_bytes).value_or("");
  assets[path] = {FileKind::image, std::make_shared<const std::string>(bytes), {}};

  const Level before = document.level();
  document.apply("Change sprite",
                 with_sprite(before, subject, owner, path, assets, editor.pictures));

  const Place size = tuned_place(document.level(), subject, owner / "size");
  const std::optional<Vec2> shown = value_at(document.level(), size).value_or(Value()).pair();
  if (shown && value_at(before, size) != Value(*shown))
    note_shrinking(editor, path, measure_image(bytes, path).value_or(*shown), *shown);
}

void choose_file(Form& form, FileKind kind, std::function<void(const std::string&)> chosen) {
  FileRequest request{.title = "Choose " + kind_noun(kind), .extensions = extensions_for(kind)};
  request.chosen = [&editor = form.editor, &document = form.document, kind,
                    chosen = std::move(chosen)](const std::string& file) {
    if (const auto path = bring_file(editor, document, file, kind)) chosen(*path);
  };
  form.editor.dialogs.browse(std::move(request));
}

void file_picker(Form& form, const Bound& bound) {
  const Field& field = bound.field;
  const bool effect = field.file == FileKind::sound && field.key != "music";
  const std::string current = bound.reading.mixed() ? "" : bound.reading.first().text();

  std::string shown = name_of(current);
  if (current.empty())
    shown = bound.reading.mixed()                    ? "Mixed"
            : effect || field.file == FileKind::font ? "Built-in"
                                                     : "None";
  if (field.file == FileKind::sound && current == "none") shown = "Silent";

  const auto asset = form.document.assets().find(current);
  const bool listed = asset != form.document.assets().end();
  const bool audible =
      listed && !form.in_sentence && asset->second.bytes && field.file == FileKind::sound;
  const float width = room(form) - (audible ? ImGui::GetFrameHeight() : 0);

  if (ui::begin_combo(field.key, shown, width)) {
    file_menu(form, bound, current);
    ImGui::EndCombo();
  } else {
    explain(form, bound);
  }

  if (audible) {
    const ui::Scope scope(field.key);
    const bool playing = form.memory.listening == asset->second.bytes;
    ImGui::SameLine(0, 0);
    if (ui::icon_button(playing ? "Stop" : "Listen", playing ? Icon::stop : Icon::sound)) {
      form.memory.listening = playing ? nullptr : asset->second.bytes;
    }
  }
  if (listed && !asset->second.trouble.empty())
    row_note(form, asset->second.trouble, ui::color::warning);
}

}  // namespace kasuri::forms
