#include "editor/exchange/export/export_choice.hpp"

#include "editor/exchange/import/names.hpp"
#include "shared/format/files.hpp"

namespace kasuri {
namespace {

/// Only a Tiled map is there to be edited. Empty for the rest, and for a file that is gone.
std::string fingerprint_of(const ExportChoice& choice) {
  const auto hash =
      choice.target == ExportTarget::tiled ? hash_of_file(choice.output) : std::nullopt;
  return hash ? std::to_string(*hash) : "";
}

}  // namespace

bool ExportChoice::is_archive() const {
  return is_playable(target) && extension_of(output) == ".zip";
}

bool ExportChoice::is_folder() const {
  return export_extension(target, is_archive()).empty();
}

void ExportChoice::note_written() {
  if (target == ExportTarget::tiled) written = fingerprint_of(*this);
}

bool ExportChoice::edited_since() const {
  const std::string there = fingerprint_of(*this);
  return !there.empty() && there != written;
}

std::string export_extension(ExportTarget target, bool archive) {
  if (target == ExportTarget::png) return ".png";
  if (target == ExportTarget::tiled) return ".tmj";
  if (target == ExportTarget::hitboxes) return ".json";
  if (target == ExportTarget::lua) return ".lua";
  if (target == ExportTarget::c) return ".h";
  if (archive && is_playable(target)) return ".zip";
  return target == ExportTarget::web ? ".html" : "";
}

std::string proposed_output(const std::string& folder, const std::string& title,
                            ExportTarget target, bool archive) {
  const std::string extension = export_extension(target, archive);
  std::string name = plain_name(title, "game");
  if (extension.empty() || extension == ".zip") {
    name += "-" + export_target_name(target);
  } else if (is_for_engine(target)) {
    name += "-hitboxes";
  }
  return join_path(folder, name + extension);
}

ExportRequest request_for(const ExportChoice& choice, Level level, const std::string& path,
                          const std::string& folder, const std::string& title) {
  ExportRequest request{.source = choice.pack,
                        .target = choice.target,
                        .output = choice.output,
                        .overlays = choice.overlays,
                        .scale = choice.scale};
  if (choice.pack.empty()) {
    request.level = std::move(level);
    request.source = path.empty() ? join_path(folder, plain_name(title, "game") + ".json") : path;
  }
  return request;
}

Value choice_to_value(const ExportChoice& choice) {
  return Value::record({{"to", export_target_name(choice.target)},
                        {"pack", choice.pack},
                        {"output", choice.output},
                        {"overlays", choice.overlays},
                        {"scale", choice.scale},
                        {"written", choice.written}});
}

std::optional<ExportChoice> choice_from_value(const Value& value) {
  const auto target = find_export_target(value["to"].text());
  const double scale = value["scale"].number();
  if (!target || value["output"].text().empty() || scale <= 0) return std::nullopt;
  return ExportChoice{
      *target, value["pack"].text(),   value["output"].text(), value["overlays"].flag(),
      scale,   value["written"].text()};
}

}  // namespace kasuri
