#include "editor/cli/pack_stages.hpp"

#include <map>
#include <set>

#include "runtime/stage/load.hpp"
#include "shared/format/files.hpp"
#include "shared/format/pack_file.hpp"

namespace kasuri {

tl::expected<PackStages, std::vector<Problem>> load_stages(const std::string& path) {
  PackStages loaded;
  auto alone = load_stage(path);
  if (alone) {
    loaded.levels.push_back({path, std::move(*alone)});
    return loaded;
  }
  if (kind_of_file(path) != DocumentKind::pack) return tl::unexpected(std::move(alone.error()));

  const Result<PackFile> file = load_pack(path);
  if (!file) return tl::unexpected(std::vector{file.error()});
  if (has_errors(file->problems)) return tl::unexpected(file->problems);

  loaded.is_pack = true;
  const Face face = face_of(file->pack);
  loaded.lives = file->pack.lives;
  loaded.menu = face.menu;
  loaded.carry = face.carry;

  std::vector<Problem> errors;
  std::map<std::string, std::size_t> seen;
  std::set<std::string> told;
  for (const std::string& name : file->levels_to_read()) {
    const std::string level = join_path(folder_of(path), name);
    const auto [known, is_new] = seen.try_emplace(file_identity(level), loaded.levels.size());
    loaded.order.push_back(known->second);
    if (!is_new) continue;

    auto stage = load_stage(level);
    if (stage) {
      loaded.levels.push_back({level, std::move(*stage)});
      continue;
    }
    for (const Problem& error : stage.error()) {
      if (told.insert(describe(error)).second) errors.push_back(error);
    }
  }
  if (!errors.empty()) return tl::unexpected(std::move(errors));
  return loaded;
}

}  // namespace kasuri
