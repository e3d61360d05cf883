#include <fmt/core.h>

#include <set>

#include "editor/cli/subcommands.hpp"
#include "runtime/stage/design/design.hpp"
#include "shared/check/asset_check.hpp"
#include "shared/check/validate.hpp"
#include "shared/format/files.hpp"
#include "shared/format/library_file.hpp"
#include "shared/format/output.hpp"
#include "shared/format/pack_file.hpp"
#include "shared/format/upgrade_text.hpp"
#include "shared/level/upgrade.hpp"

namespace kasuri {

namespace {

/// What upgrading one level comes to.
struct Upgrade {
  std::string text;  ///< Empty if the level has the newest versions already.
  std::vector<MovedKey> moved;
  std::vector<Place> upright;
  std::vector<Problem> differences;
};

using Errors = std::vector<Problem>;

/// Libraries came with the newest format and rules, so one that is sound has nothing to raise.
tl::expected<Upgrade, Errors> upgrade_of_library(const std::string& path) {
  const Result<LibraryFile> file = load_library(path);
  if (!file) return tl::unexpected(Errors{file.error()});
  if (has_errors(file->problems)) return tl::unexpected(file->problems);
  return Upgrade{};
}

tl::expected<Upgrade, Errors> upgrade_of(const std::string& path) {
  const Result<std::string> bytes = read_file(path);
  const Result<LevelFile> file =
      bytes.and_then([&](const std::string& text) { return parse_level(text, path); });
  if (!file && kind_of_file(path) == DocumentKind::library) return upgrade_of_library(path);
  if (!file) return tl::unexpected(Errors{file.error()});

  // An error that the upgrade mends, such as a key that needs the newer rules, is no obstacle.
  const Upgraded newest = upgraded(file->level);
  Errors errors = validate(newest.level);
  errors.insert(errors.end(), file->problems.begin(), file->problems.end());

  // What a pattern will do differently can be told only by reading it.
  const Assets assets = load_assets(file->level, folder_of(path));
  const Errors of_files = asset_problems(file->level, assets);
  errors.insert(errors.end(), of_files.begin(), of_files.end());
  if (!file->level.root["format"].is_number()) errors = validate(file->level);
  std::erase_if(errors, [](const Problem& problem) { return problem.severity != Severity::error; });
  locate(errors, *file);
  if (!errors.empty()) return tl::unexpected(std::move(errors));
  if (newest.level == file->level) return Upgrade{};

  if (!newest.moved.empty() && file->source.had_comments) {
    const MovedKey& key = newest.moved.front();
    errors = {{fmt::format("{} has a meaning in format {}, and moving it would drop this file's "
                           "comments; move it into \"meta\" yourself, and upgrade again",
                           key.from.text(), level_format),
               std::string(comments_code), Severity::error, key.from}};
    locate(errors, file->source);
    return tl::unexpected(std::move(errors));
  }

  Upgrade upgrade{upgraded_text(*bytes, *file, newest), newest.moved, newest.upright,
                  upgrade_effects(compile_valid(file->level, assets))};
  locate(upgrade.differences, *file);
  return upgrade;
}

/// The levels that the arguments name, each once. A pack stands for its levels.
std::vector<std::string> levels_named(const Arguments& arguments, const Console& console,
                                      int& status) {
  std::vector<std::string> levels;
  std::set<std::string> seen;
  const auto add = [&](const std::string& path) {
    if (seen.insert(real_path(path)).second) levels.push_back(path);
  };

  for (const std::string& path : arguments.texts("FILE")) {
    if (kind_of_file(path) != DocumentKind::pack) {
      add(path);
    } else if (const auto file = load_pack(path); !file || has_errors(file->problems)) {
      status = file ? console.fail(file->problems) : console.fail(file.error());
    } else {
      for (const std::string& level : file->pack.levels) {
        add(join_path(folder_of(path), level));
      }
    }
  }
  return levels;
}

std::string upgrade_words(const std::string& path, const Upgrade& upgrade, bool only_check) {
  const char* state = upgrade.text.empty() ? "already has"
                      : only_check         ? "would be upgraded to"
                                           : "upgraded to";
  std::string words =
      fmt::format("{}: {} format {} and rules {}{}\n", path, state, level_format, level_rules,
                  !upgrade.text.empty() && upgrade.differences.empty()
                      ? "; nothing is known to play differently"
                      : "");
  for (const MovedKey& key : upgrade.moved) {
    words += fmt::format("  {}\n", key.words());
  }
  for (const Place& part : upgrade.upright) {
    words += fmt::format("  {}\n", upright_words(part));
  }
  for (const Problem& difference : upgrade.differences) {
    words += fmt::format("  {}\n", difference.message);
  }
  return words;
}

Value upgrade_value(const std::string& path, const Upgrade& upgrade) {
  std::vector<Value> moved;
  moved.reserve(upgrade.moved.size());
  for (const MovedKey& key : upgrade.moved) {
    moved.push_back(Value::record({{"from", key.from.pointer()}, {"to", key.to.pointer()}}));
  }
  std::vector<Value> upright;
  upright.reserve(upgrade.upright.size());
  for (const Place& part : upgrade.upright) {
    upright.emplace_back(part.pointer());
  }
  std::vector<Value> differences;
  differences.reserve(upgrade.differences.size());
  for (const Problem& difference : upgrade.differences) {
    differences.push_back(
        Value::record({{"pointer", difference.place.pointer()}, {"message", difference.message}}));
  }
  return Value::record({{"file", path},
                        {"changed", !upgrade.text.empty()},
                        {"moved", Value::list(std::move(moved))},
                        {"upright", Value::list(std::move(upright))},
                        {"differences", Value::list(std::move(differences))}});
}

int upgrade_files(const Arguments& arguments, const Console& console) {
  const bool only_check = arguments.has("--check");
  int status = exit_done;
  std::vector<Value> listed;
  std::string words;
  std::vector<OutputFile> changed;
  for (const std::string& path : levels_named(arguments, console, status)) {
    auto upgrade = upgrade_of(path);
    if (!upgrade) {
      status = console.fail(upgrade.error());
      continue;
    }

    listed.push_back(upgrade_value(path, *upgrade));
    words += upgrade_words(path, *upgrade, only_check);
    if (upgrade->text.empty()) continue;
    if (only_check) {
      status = exit_failed;
    } else {
      changed.push_back(
          {.path = path, .bytes = std::move(upgrade->text), .replacing = Replacing::in_place});
    }
  }

  if (const auto saved = save_files(changed, {}); !saved) {
    status = console.fail(saved.error());
    listed.clear();
    words.clear();
  }
  if (!arguments.has("--json")) {
    console.out(words);
  } else {
    console.out(json_document(Value::record(
        {{"passed", status == exit_done}, {"levels", Value::list(std::move(listed))}})));
  }
  return status;
}

}  // namespace

Subcommand upgrade_subcommand() {
  using Form = Argument::Form;
  return {"upgrade",
          "Raise levels to the newest format and rules, and list what will play differently",
          {{"FILE", Form::texts, "Levels, or packs for all their levels", "", true},
           {"--check", Form::flag, "Change nothing, and fail if any would change"},
           {"--json", Form::flag, "Print JSON"}},
          upgrade_files};
}

}  // namespace kasuri
