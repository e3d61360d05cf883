#include "editor/lab/runs/collection.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <string_view>
#include <utility>

#include "editor/lab/runs/likeness.hpp"
#include "editor/lab/runs/play_hash.hpp"
#include "shared/format/files.hpp"
#include "shared/text/text.hpp"

namespace kasuri {
namespace {

/// A level that has been both renamed and edited must be this much like what was played.
constexpr double renamed_likeness = 0.8;

}  // namespace

Result<std::size_t> RunCollection::add(RunsFile file, const std::string& path) {
  PlayedLevels levels;
  for (const RunsFile::Played& played : file.levels) {
    const auto known = levels_by_id_.find(played.id);
    if (known != levels_by_id_.end() && known->second->stage->level == played.level) {
      levels.push_back(known->second);
      continue;
    }

    Result<Stage> stage = compile(played.level, played.patterns);
    if (!stage) {
      return failure(stage.error().code, path,
                     fmt::format("its level {} cannot be played: {}", in_quotes(played.name.text),
                                 stage.error().message));
    }
    levels.push_back(std::make_shared<const PlayedLevel>(
        PlayedLevel{played.name, std::make_shared<const Stage>(std::move(*stage)),
                    play_hash(played.level, played.patterns)}));
    levels_by_id_[played.id] = levels.back();
  }

  const std::size_t before = runs_.size();
  for (RunsFile::Run& run : file.runs) {
    const auto [entry, is_new] = runs_by_id_.emplace(run.id, runs_.size());
    if (!is_new && runs_[entry->second]->ending.ticks >= run.ending.ticks) continue;

    const auto& level = levels[run.level];
    if (is_new) runs_.emplace_back();
    if (std::ranges::count(levels_, level) == 0) levels_.push_back(level);
    runs_[entry->second] = std::make_shared<const PlayerRun>(PlayerRun{
        run.id, path, level, {level->stage, run.start, 0, std::move(run.inputs)}, run.ending});
  }
  return runs_.size() - before;
}

PlayerRuns RunCollection::runs_of(const PlayedLevels& levels) const {
  PlayerRuns found;
  std::ranges::copy_if(runs_, std::back_inserter(found),
                       [&](const auto& run) { return std::ranges::count(levels, run->level) > 0; });
  return found;
}

std::vector<std::string> runs_files_at(const std::string& path) {
  std::vector<std::string> files;
  for (const std::string& name : names_in(path)) {
    const bool is_hidden = name.starts_with('.');
    if (extension_of(name) == runs_extension && !is_hidden) files.push_back(join_path(path, name));
  }
  return files.empty() ? std::vector{path} : files;
}

DesignedLevel::DesignedLevel(Level value, const Assets& assets, const std::string& path)
    : level(std::move(value)), name(level.root["name"].text()), hash(play_hash(level, assets)) {
  if (name.empty()) name = stem_of(path);
}

double kinship(const PlayedLevel& played, const DesignedLevel& designed) {
  const bool is_namesake = played.name.text == designed.name;
  if (played.hash == designed.hash) return is_namesake ? 4 : 3;

  const double alike = object_likeness(played.stage->level, designed.level);
  if (is_namesake && alike > 0) return 1 + alike;
  return alike >= renamed_likeness ? alike : 0;
}

PlayedLevels played_versions(const PlayedLevels& played, const DesignedLevel& designed) {
  const PlayedLevel* nearest = nullptr;
  double best = 0;
  for (const auto& level : played) {
    const double near = kinship(*level, designed);
    if (near <= best) continue;
    best = near;
    nearest = level.get();
  }

  PlayedLevels versions;
  std::ranges::copy_if(played, std::back_inserter(versions), [&](const auto& level) {
    if (nearest == nullptr || level->name != nearest->name) return false;
    return level.get() == nearest || object_likeness(level->stage->level, designed.level) > 0;
  });
  return versions;
}

SharedStage dressed_stage(const PlayedLevel& played, const Assets& assets) {
  Stage stage = *played.stage;
  for (const auto& [path, listed] : list_assets(stage.level)) {
    if (listed.kind == FileKind::pattern) continue;

    // An export keeps a file's name, and changes its folder.
    auto found = assets.find(path);
    if (found == assets.end()) {
      found = std::ranges::find(assets, name_of(path),
                                [](const auto& asset) { return name_of(asset.first); });
    }
    stage.assets[path] = found != assets.end() ? found->second : listed;
  }
  return std::make_shared<const Stage>(std::move(stage));
}

}  // namespace kasuri
