#include <set>

#include "editor/cli/subcommands.hpp"
#include "shared/check/validate.hpp"
#include "shared/format/comments.hpp"
#include "shared/format/files.hpp"
#include "shared/format/json_text.hpp"
#include "shared/format/library_file.hpp"
#include "shared/format/output.hpp"
#include "shared/format/pack_file.hpp"

namespace kasuri {

namespace {

struct Formatted {
  std::string text;
  Source source;
  std::vector<Problem> problems;
};

Result<Formatted> formatted(std::string bytes, const std::string& path) {
  auto level = parse_level(std::move(bytes), path);
  if (level) {
    Formatted result{write_level(level->level), level->source, validate(level->level)};
    result.problems.insert(result.problems.end(), level->problems.begin(), level->problems.end());
    locate(result.problems, *level);
    return result;
  }
  if (level.error().code != "wrong-kind") return tl::unexpected(level.error());

  if (kind_of_file(path) == DocumentKind::library) {
    return load_library(path).map([](const LibraryFile& library) {
      const LevelFile around = level_around_library(library);
      Formatted result{write_library(library.library), library.source, validate(around.level)};
      locate(result.problems, around);
      return result;
    });
  }

  const auto pack = load_pack(path);
  if (pack) return Formatted{write_pack(pack->pack), pack->source, pack->problems};
  return tl::unexpected(pack.error().code == "wrong-kind" ? level.error() : pack.error());
}

/// Adds the file to `changed`, if it is to be rewritten.
int format_file(const std::string& path, bool only_check, const Console& console,
                std::vector<OutputFile>& changed) {
  auto bytes = read_file(path);
  if (!bytes) return console.fail(bytes.error());

  const std::size_t size = bytes->size();
  auto result = formatted(std::move(*bytes), path);
  if (!result) return console.fail(result.error());

  // A file with errors is left as its author wrote it.
  if (has_errors(result->problems)) return console.fail(result->problems);

  // A large file is not kept twice: it is read again for its comments, or if it may be canonical.
  if (result->source.had_comments) {
    const auto original = read_file(path).and_then(
        [&](std::string again) { return decoded_text(std::move(again), path); });
    if (!original) return console.fail(original.error());
    result->text = with_comments_of(*original, result->text);
  }
  if (result->text.size() == size && read_file(path) == result->text) return exit_done;

  if (only_check) {
    console.err(path + ": not in canonical form\n");
    return exit_failed;
  }

  changed.push_back(
      {.path = path, .bytes = std::move(result->text), .replacing = Replacing::in_place});
  return exit_done;
}

int format_files(const Arguments& arguments, const Console& console) {
  int status = exit_done;
  std::vector<OutputFile> changed;
  std::set<std::string> seen;
  for (const std::string& path : arguments.texts("FILE")) {
    if (!seen.insert(real_path(path)).second) continue;
    status = std::max(status, format_file(path, arguments.has("--check"), console, changed));
  }

  const auto saved = save_files(changed, {});
  return saved ? status : console.fail(saved.error());
}

}  // namespace

Subcommand fmt_subcommand() {
  using Form = Argument::Form;
  return {"fmt",
          "Rewrite levels, libraries and packs canonically, in place",
          {{"FILE", Form::texts, "Levels, libraries or packs", "", true},
           {"--check", Form::flag, "Change nothing, and fail if any would change"}},
          format_files};
}

}  // namespace kasuri
