#include "runtime/stage/load.hpp"

#include "runtime/stage/check.hpp"
#include "shared/format/files.hpp"
#include "shared/format/library_file.hpp"

namespace kasuri {

tl::expected<Stage, std::vector<Problem>> load_stage(const std::string& path) {
  auto bytes = read_file(path);
  if (!bytes) return tl::unexpected(std::vector{bytes.error()});
  return parse_stage(std::move(*bytes), path, folder_of(path));
}

tl::expected<Stage, std::vector<Problem>> parse_stage(std::string bytes, const std::string& file,
                                                      const std::string& folder) {
  auto loaded = parse_own_level(std::move(bytes), file);
  if (!loaded) return tl::unexpected(std::vector{loaded.error()});
  loaded = with_libraries(std::move(*loaded), folder);

  const Assets assets = load_assets(loaded->level, folder);
  auto stage = compile(loaded->level, assets);
  if (stage && !has_errors(loaded->problems)) return std::move(*stage);

  std::vector<Problem> errors = check(loaded->level, assets);
  errors.insert(errors.end(), loaded->problems.begin(), loaded->problems.end());
  std::erase_if(errors, [](const Problem& problem) { return problem.severity != Severity::error; });
  locate(errors, *loaded);
  return tl::unexpected(std::move(errors));
}

}  // namespace kasuri
