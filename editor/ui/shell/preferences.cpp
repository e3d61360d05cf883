#include "editor/ui/shell/preferences.hpp"

#include "shared/format/files.hpp"
#include "shared/format/json.hpp"

namespace kasuri {
namespace {

Value read_preferences(const std::string& path) {
  const Result<JsonFile> file = parse_json(read_file(path).value_or(""), path);
  return file && file->value.is_record() ? file->value : Value::record();
}

}  // namespace

Preferences::Preferences(const std::string& folder)
    : path_(join_path(folder, "editor.json")), values_(read_preferences(path_)) {}

void Preferences::set(std::string_view key, Value value) {
  if (values_[key] == value) return;

  values_ = values_.with(key, value);
  unsaved_ = unsaved_.with(key, std::move(value));
}

Result<void> Preferences::save() {
  if (unsaved_.members().empty()) return {};

  Value merged = read_preferences(path_);
  for (const Member& member : unsaved_.members()) {
    merged = merged.with(member.key, member.value);
  }
  unsaved_ = {};

  if (Result<void> made = make_folders(folder_of(path_)); !made) return made;
  return save_file(path_, json_document(merged));
}

}  // namespace kasuri
