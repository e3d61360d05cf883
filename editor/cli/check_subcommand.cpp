#include <fmt/core.h>

#include <set>

#include "editor/cli/subcommands.hpp"
#include "runtime/media/media_check.hpp"
#include "runtime/replay/runs_file.hpp"
#include "runtime/stage/check.hpp"
#include "shared/check/asset_check.hpp"
#include "shared/check/pack_check.hpp"
#include "shared/check/validate.hpp"
#include "shared/format/face.hpp"
#include "shared/format/files.hpp"
#include "shared/format/library_file.hpp"
#include "shared/format/pack_file.hpp"
#include "shared/text/text.hpp"

namespace kasuri {

namespace {

using Problems = std::vector<Problem>;

/// Only the last level's files are held, for the next to share.
struct CheckedAssets {
  AssetLoader loader;
  Assets last;
  MediaTroubles media;
};

Problems level_problems(const Result<LevelFile>& file, const std::string& path,
                        CheckedAssets& assets) {
  if (!file) return {file.error()};

  assets.last = assets.loader.load(file->level, folder_of(path));
  MediaCheck(assets.last, assets.media).finish();
  Problems problems = check(file->level, assets.last);
  problems.insert(problems.end(), file->problems.begin(), file->problems.end());
  locate(problems, *file);
  return problems;
}

Problems whole_pack_problems(const PackFile& file, const std::string& path, CheckedAssets& assets) {
  Problems problems = file.problems;
  Problems of_levels;
  std::vector<std::string> counters;
  for (std::size_t i = 0; i < file.levels_to_read().size(); ++i) {
    const std::string level = join_path(folder_of(path), file.pack.levels[i]);
    if (file_exists(level)) {
      const Result<LevelFile> loaded = load_level(level);
      if (loaded) add_counters_of(loaded->level, counters);
      const Problems more = level_problems(loaded, level, assets);
      of_levels.insert(of_levels.end(), more.begin(), more.end());
      continue;
    }
    problems.push_back({fmt::format("levels[{}] is {}, but the file is missing{}", i,
                                    in_quotes(file.pack.levels[i]), suggested_file(level)),
                        "missing-file", Severity::error, Place() / "levels" / i});
  }

  Assets own = assets.loader.load(face_of(file.pack).assets, folder_of(path));
  MediaCheck(own, assets.media).finish();
  const Problems of_face = face_problems(file.pack, own, counters);
  problems.insert(problems.end(), of_face.begin(), of_face.end());

  locate(problems, file.source);
  problems.insert(problems.end(), of_levels.begin(), of_levels.end());
  return problems;
}

/// The checks of design need objects, and so are made of each level.
Problems problems_of_library(const LibraryFile& library, CheckedAssets& assets) {
  const LevelFile file = level_around_library(library);
  assets.last = assets.loader.load(file.level, folder_of(library.source.file));
  MediaCheck(assets.last, assets.media).finish();

  Problems problems = validate(file.level);
  const Problems of_files = asset_problems(file.level, assets.last);
  problems.insert(problems.end(), of_files.begin(), of_files.end());
  locate(problems, file);
  return problems;
}

Problems file_problems(const std::string& path, CheckedAssets& assets) {
  const auto level = load_level(path);
  if (level || level.error().code != "wrong-kind") return level_problems(level, path, assets);

  const auto kind = kind_of_file(path);
  if (kind == DocumentKind::pack) {
    const auto pack = load_pack(path);
    return pack ? whole_pack_problems(*pack, path, assets) : Problems{pack.error()};
  }
  if (kind == DocumentKind::library) {
    const auto library = load_library(path);
    return library ? problems_of_library(*library, assets) : Problems{library.error()};
  }
  if (kind == DocumentKind::runs) {
    const auto runs = load_runs(path);
    return runs ? Problems{} : Problems{runs.error()};
  }
  if (kind == DocumentKind::replay) {
    return {{"this is not a level, but a replay; check it with `kasuri verify`",
             "wrong-kind",
             Severity::error,
             {},
             {},
             path,
             1,
             1}};
  }
  return {level.error()};
}

bool is_in_library(const Problem& problem) {
  return extension_of(problem.file) == library_extension;
}

int check_files(const Arguments& arguments, const Console& console) {
  std::vector<Value> listed;
  CheckedAssets assets;
  int errors = 0;
  int warnings = 0;
  std::set<std::string> told;
  for (const std::string& path : arguments.texts("FILE")) {
    for (const Problem& problem : file_problems(path, assets)) {
      // Each level that uses a library finds its problems again.
      if (is_in_library(problem) && !told.insert(describe(problem)).second) continue;

      ++(problem.severity == Severity::error ? errors : warnings);
      if (arguments.has("--json")) {
        listed.push_back(problem_value(problem));
      } else {
        console.out(describe(problem) + "\n");
      }
    }
  }

  const bool passed = errors == 0 && (warnings == 0 || !arguments.has("--strict"));
  if (arguments.has("--json")) {
    console.out(json_document(Value::record({{"passed", passed},
                                             {"errors", errors},
                                             {"warnings", warnings},
                                             {"problems", Value::list(std::move(listed))}})));
  } else if (errors + warnings > 0) {
    console.err(fmt::format("{} {}, {} {}\n", errors, errors == 1 ? "error" : "errors", warnings,
                            warnings == 1 ? "warning" : "warnings"));
  }
  return passed ? exit_done : exit_failed;
}

}  // namespace

Subcommand check_subcommand() {
  using Form = Argument::Form;
  return {"check",
          "List the problems of levels, libraries and packs",
          {{"FILE", Form::texts, "Levels, libraries or packs", "", true},
           {"--strict", Form::flag, "Fail on warnings too"},
           {"--json", Form::flag, "Print JSON"}},
          check_files};
}

}  // namespace kasuri
