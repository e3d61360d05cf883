#include "editor/document/live_check.hpp"

#include <algorithm>

#include "editor/document/object_edits.hpp"
#include "runtime/stage/check.hpp"
#include "shared/format/files.hpp"

namespace kasuri {
namespace {

bool hold_the_same(const Assets& a, const Assets& b) {
  return std::ranges::equal(a, b, [](const auto& one, const auto& other) {
    const Asset& x = one.second;
    const Asset& y = other.second;
    return one.first == other.first && x.trouble == y.trouble &&
           (x.bytes && y.bytes ? *x.bytes == *y.bytes : x.bytes == y.bytes);
  });
}

bool is_id_fault(const Problem& problem) {
  if (problem.severity != Severity::error || !object_of(problem)) return false;

  const auto& steps = problem.place.steps;
  return steps.size() == 3 && steps[2].key == "id";
}

Task<MediaTroubles> decode_media(Assets assets, MediaTroubles known) {
  MediaCheck decoding(assets, known);
  while (!decoding.step()) {
    co_yield {};
  }
  co_return known;
}

}  // namespace

Task<LiveCheck::Findings> LiveCheck::examine(Findings known, Assets pinned) {
  decltype(known.stamps) stamps;
  for (const auto& [path, asset] : list_assets(known.level)) {
    stamps[path] = stamp_of(join_path(known.folder, path));
  }

  known.assets_changed = stamps != known.stamps || stamps.size() != known.assets.size();
  if (known.assets_changed) known.assets = load_assets(known.level, known.folder);
  for (auto& [path, asset] : known.assets) {
    if (pinned.contains(path)) asset = pinned.at(path);
  }
  known.stamps = std::move(stamps);
  known.assets_changed |= known.awaits_decoding;
  known.awaits_decoding = !MediaCheck(known.assets, known.media).recall();
  co_yield {};

  LevelCheck checking(known.level, known.assets);
  while (!checking.step()) {
    co_yield {};
  }

  std::vector<Problem> problems = checking.finish();
  const auto warnings = std::ranges::stable_partition(
      problems, [](const Problem& problem) { return problem.severity == Severity::error; });
  known.warnings = warnings.size();
  known.errors = problems.size() - known.warnings;

  problems.resize(std::min(problems.size(), most_listed));
  known.problems = std::move(problems);
  co_return known;
}

bool LiveCheck::update(Document& document) {
  std::optional<Findings> news = job_.take();
  if (news) {
    findings_ = std::move(*news);
    if (findings_.assets_changed && !hold_the_same(findings_.assets, document.assets())) {
      document.set_assets(findings_.assets);
    }
  }

  if (std::optional<MediaTroubles> media = decoding_.take()) decoded_ = std::move(media);
  if (job_.active()) return news.has_value();

  if (decoded_) {
    findings_.media = std::move(*decoded_);
    decoded_.reset();
    files_changed_ = true;
  } else if (findings_.awaits_decoding && !decoding_.active()) {
    decoding_.start(decode_media(findings_.assets, findings_.media));
  }

  const Level& level = document.settled_level();
  if (files_changed_ || !is_of(level) || findings_.folder != document.folder()) {
    files_changed_ = false;
    job_.start(examine({level, document.folder(), findings_.assets, findings_.stamps,
                        findings_.media, findings_.awaits_decoding},
                       document.pinned_assets()));
  }
  return news.has_value();
}

void LiveCheck::look_at_files(const Document& document) {
  for (const auto& [path, stamp] : findings_.stamps) {
    if (stamp_of(join_path(document.folder(), path)) != stamp) files_changed_ = true;
  }
}

bool LiveCheck::is_of(const Level& level) const {
  return level.root.identity() == findings_.level.root.identity() &&
         level.borrowed.identity() == findings_.level.borrowed.identity() &&
         level.objects.identity() == findings_.level.objects.identity();
}

std::optional<std::size_t> object_of(const Problem& problem) {
  const auto& steps = problem.place.steps;
  return steps.size() >= 2 && steps[0].key == "objects" ? steps[1].index : std::nullopt;
}

std::string type_of(const Problem& problem) {
  const auto& steps = problem.place.steps;
  return steps.size() >= 2 && steps[0].key == "types" ? steps[1].key : "";
}

std::string fix_label(const Problem& problem) {
  if (is_id_fault(problem)) return "Give new ids";
  return problem.fix ? problem.fix->label : "";
}

Level with_fix(const Level& level, const Problem& problem) {
  Level mended = problem.fix ? with_changes(level, problem.fix->changes) : level;
  if (!is_id_fault(problem)) return mended;

  // Every faulty id is mended at once, but one that only play would repeat is not seen as faulty.
  Level sound = with_sound_ids(level);
  const std::size_t index = *object_of(problem);
  return sound.objects[index].id != level.objects[index].id ? std::move(sound)
                                                            : with_sound_ids(mended);
}

}  // namespace kasuri
