#include "runtime/player/storage.hpp"
#include "runtime/replay/runs_file.hpp"
#include "shared/format/disk_calls.hpp"
#include "shared/format/files.hpp"
#include "shared/format/folder_lock.hpp"
#include "shared/format/native_path.hpp"
#include "shared/format/output.hpp"

namespace kasuri {

Result<std::optional<std::string>> stored_text(const std::string& path) {
  if (!file_exists(path)) return std::optional<std::string>();
  return read_file(path).map([](std::string text) { return std::optional(std::move(text)); });
}

Result<void> store_text(const std::string& path, const std::string& text) {
  if (extension_of(path) == runs_extension) {
    constexpr std::size_t room_for_others = std::size_t{1} << 20U;
    std::error_code unknown;
    const auto free = std::filesystem::space(native_path(folder_of(path)), unknown).available;
    if (!unknown && free < text.size() + room_for_others) {
      return failure("unwritable", path, "the disk is nearly full");
    }
  }
  return save_output({.path = path, .bytes = text, .replacing = Replacing::in_place}, {});
}

Result<std::string> hand_over_file(const std::string& folder, const std::string& name,
                                   const std::string& text) {
  const std::string path = join_path(folder, name);
  return save_output({.path = path, .bytes = text, .replacing = Replacing::in_place}, {}).map([&] {
    return "Saved " + path;
  });
}

Result<void> move_stored(const std::string& from, const std::string& to) {
  const int error = rename_entry(from, to);
  if (error == 0) return {};
  return failure("unwritable", from, "cannot rename it: " + error_words(error));
}

std::vector<std::string> stored_names(const std::string& folder) {
  return names_in(folder);
}

void take_turn_at(const std::string& folder, const std::function<void()>& work) {
  // Without a folder or a lock the work goes ahead: a write that fails says why, and a player
  // that has been stopped in its turn must not hold up the others.
  std::ignore = make_folders(folder);
  const FolderLock lock(folder, std::chrono::seconds(2));
  work();
}

}  // namespace kasuri
