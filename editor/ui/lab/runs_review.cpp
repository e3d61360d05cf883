#include "editor/ui/lab/runs_review.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>

#include "editor/document/object_edits.hpp"
#include "editor/lab/runs/play_hash.hpp"
#include "shared/format/level_file.hpp"
#include "shared/format/paths.hpp"
#include "shared/level/library.hpp"

namespace kasuri {
namespace {

/// Runs are played through in batches, so that their deaths show as they come.
constexpr std::size_t least_runs_in_a_batch = 8;

}  // namespace

Task<RunsReview::ReadFiles> RunsReview::read_files(std::vector<std::string> paths) {
  ReadFiles files;
  for (const std::string& path : paths) {
    files.emplace_back(path, load_runs(path));
    co_yield {files.size(), paths.size()};
  }
  co_return files;
}

/// `history` is what the level has been, the latest first; after an edit, only what it is now. Runs
/// that were its own stay so, however it is edited.
Task<RunsReview::Kin> RunsReview::find_kin(Kin known, PlayedLevels played,
                                           std::vector<Level> history, Assets assets,
                                           std::string path) {
  // A level that is opened after an edit to its library has never been as its files have it.
  if (history.size() > 1 && !path.empty()) {
    if (const Result<LevelFile> file = load_level(path)) history.push_back(file->level);
  }

  bool is_sought = !played.empty();
  for (const Level& level : history) {
    const DesignedLevel designed(level, assets, path);
    if (PlayedLevels versions = is_sought ? played_versions(played, designed) : PlayedLevels();
        !versions.empty()) {
      known.versions = std::move(versions);
      is_sought = false;
    }
    if (std::ranges::count(known.versions, designed.hash, &PlayedLevel::hash) > 0) {
      known.latest = designed.hash;
      break;
    }
    co_yield {};
  }
  co_return known;
}

Task<Result<RunsReview::Judgement>> RunsReview::judge(StudiedRuns runs, Level level,
                                                      Assets assets) {
  const Result<SharedStage> stage = stage_as_saved(level, assets);
  if (!stage) co_return tl::unexpected(stage.error());

  Task<DeathVerdicts> judging = judge_deaths(runs, *stage);
  while (!judging.step()) {
    co_yield judging.progress();
  }

  DeathVerdicts verdicts = judging.finish();
  Judgement judgement{play_hash(level, assets), {}};
  for (std::size_t index = 0; index < runs.size(); ++index) {
    judgement.verdicts.emplace(runs[index], std::move(verdicts[index]));
  }
  co_return judgement;
}

void RunsReview::open(const std::string& path) {
  std::ranges::move(runs_files_at(path), std::back_inserter(waiting_));
  editor().frames.redraw();
}

void RunsReview::forget() {
  waiting_.clear();
  reading_.cancel();
  collection_ = {};
  kin_.clear();
  studies_.clear();
  turn_to(0);
}

void RunsReview::turn_to(std::uint64_t document) {
  document_ = document;
  matching_.cancel();
  studying_.cancel();
  judging_.cancel();
  matched_ = judged_ = {};
  judgement_.reset();
  trouble_.clear();
  list_runs();
}

bool RunsReview::update() {
  const bool has_new_files = follow_files();
  const Document* document = collection_.runs().empty() ? nullptr : editor().document();
  const std::uint64_t id = document != nullptr ? document->id() : 0;
  if (id != document_) turn_to(id);

  if (document != nullptr) {
    follow_kin(*document);
    follow_studies();
    follow_verdicts(*document);
  }
  if (progress() || matching_.active() || judging_.active()) editor().frames.redraw();
  return has_new_files;
}

bool RunsReview::follow_files() {
  if (!reading_.active() && !waiting_.empty())
    reading_.start(read_files(std::exchange(waiting_, {})));
  std::optional<ReadFiles> files = reading_.take();
  if (!files) return false;

  std::size_t taken = 0;
  std::size_t all = 0;
  std::size_t fresh = 0;
  for (auto& [path, file] : *files) {
    const std::size_t count = file ? file->runs.size() : 0;
    const Result<std::size_t> added =
        file ? collection_.add(std::move(*file), path) : tl::unexpected(file.error());
    if (!added) {
      editor().messages.add(added.error());
      continue;
    }
    ++taken;
    all += count;
    fresh += *added;
  }
  if (taken == 0) return false;

  ++collection_revision_;
  if (editor().document() == nullptr && !collection_.levels().empty())
    open_level(*collection_.levels().front());
  editor().messages.add(
      Tone::success,
      fmt::format("Read {} from {}{}", counted(fresh, "run"), counted(taken, "file"),
                  all > fresh ? fmt::format(", and left out {} read before", all - fresh) : ""));
  return true;
}

void RunsReview::follow_kin(const Document& document) {
  Kin& kin = kin_[document_];
  if (std::optional<Kin> found = matching_.take()) {
    const bool is_news = found->collection != kin.collection || found->versions != kin.versions ||
                         found->latest != kin.latest;
    kin = std::move(*found);
    if (is_news) list_runs();
  }

  const Stamp now{document.revision(), document.assets_revision(), collection_revision_};
  if (matching_.active() || document.in_gesture() || std::exchange(matched_, now) == now) return;

  const bool has_new_runs = kin.collection != collection_revision_;
  std::vector<Level> history{document.level()};
  for (std::size_t step = document.history_position() + 1; has_new_runs && step > 0; --step) {
    history.push_back(document.history()[step - 1].value);
  }
  matching_.start(
      find_kin({kin.versions, kin.latest, collection_revision_},
               has_new_runs || kin.versions.empty() ? collection_.levels() : PlayedLevels(),
               std::move(history), document.assets(), document.path()));
}

void RunsReview::follow_studies() {
  if (const std::optional<StudiedRuns> studies = studying_.take()) {
    for (const auto& study : *studies) {
      studies_[study->run] = study;
      if (!study->plays_as_recorded) editor().messages.add(unfaithful_run(*study->run));
    }
    list_runs();
  }
  if (studying_.active() || unstudied_.empty()) return;

  PlayerRuns batch = unstudied_;
  batch.resize(std::min(batch.size(), std::max(least_runs_in_a_batch, 2 * thread_count())));
  studying_.start(study_runs(std::move(batch), death_worlds_budget / collection_.runs().size()));
}

void RunsReview::follow_verdicts(const Document& document) {
  if (std::optional<Result<Judgement>> judged = judging_.take()) {
    trouble_ = *judged ? "" : judged->error().message;
    judgement_ = *judged ? std::optional(std::move(**judged)) : std::nullopt;
    list_deaths();
  }

  // During a drag each answer is waited for, or none would come. After it, only the last matters.
  const Stamp now{document.revision(), document.assets_revision(), runs_revision_};
  const bool is_outdated = std::get<0>(judged_) != document.revision() && !document.in_gesture();
  if (runs_.empty() || judged_ == now || (judging_.active() && !is_outdated)) return;

  StudiedRuns studies;
  std::ranges::transform(runs_, std::back_inserter(studies), &ShownRun::study);
  judging_.start(judge(std::move(studies), document.level(), document.assets()));
  judged_ = now;
}

void RunsReview::list_runs() {
  const Kin& kin = kin_[document_];
  runs_.clear();
  unstudied_.clear();
  old_runs_ = 0;
  for (const auto& run : collection_.runs_of(kin.versions)) {
    const bool old = run->level->hash != kin.latest;
    if (old) ++old_runs_;
    if (old && !shows_old_) continue;

    const auto study = studies_.find(run);
    if (study == studies_.end()) {
      unstudied_.push_back(run);
    } else {
      runs_.push_back({study->second, old});
    }
  }
  ++runs_revision_;
  list_deaths();

  heat_ = deaths_.empty() ? HeatMap()
                          : HeatMap(runs_.back().study->run->log.stage->settings.field.size);
  for (const ShownDeath& shown : deaths_) {
    heat_.add_spot(shown.death->mark.at);
  }
}

void RunsReview::list_deaths() {
  deaths_.clear();
  count_ = {};
  for (const auto& [study, old] : runs_) {
    const bool is_judged = judgement_ && judgement_->verdicts.contains(study);
    for (std::size_t i = 0; i < study->deaths.size(); ++i) {
      deaths_.push_back({study->run.get(), &study->deaths[i], old,
                         is_judged ? judgement_->verdicts[study][i] : DeathVerdict::dies});
      count_.add(deaths_.back().verdict);
    }
  }
  std::ranges::stable_sort(deaths_, {}, [](const ShownDeath& shown) { return shown.death->clock; });
  editor().frames.redraw();
}

void RunsReview::show_old(bool shown) {
  shows_old_ = shown;
  list_runs();
}

bool RunsReview::differs() const {
  return judgement_ && std::ranges::any_of(runs_, [&](const ShownRun& shown) {
           return shown.study->run->level->hash != judgement_->version;
         });
}

std::optional<Progress> RunsReview::progress() const {
  if (reading_.active() || !waiting_.empty()) return reading_.progress();
  if (unstudied_.empty()) return std::nullopt;
  return Progress{runs_.size() + studying_.progress().done, runs_.size() + unstudied_.size()};
}

std::vector<std::pair<std::shared_ptr<const PlayedLevel>, std::size_t>> RunsReview::other_levels()
    const {
  std::vector<std::pair<std::shared_ptr<const PlayedLevel>, std::size_t>> others;
  const auto kin = kin_.find(document_);
  if (kin == kin_.end() || kin->second.collection == 0) return others;

  for (const auto& run : collection_.runs()) {
    if (std::ranges::count(kin->second.versions, run->level) > 0) continue;

    auto other = std::ranges::find(others, run->level->name,
                                   [](const auto& entry) { return entry.first->name; });
    if (other == others.end()) other = others.emplace(other);
    *other = {run->level, other->second + 1};
  }
  return others;
}

void RunsReview::open_level(const PlayedLevel& level) {
  const PackDocument* pack = editor().workspace.pack();
  std::string nearest;
  double best = 0;
  for (const std::string& path :
       pack != nullptr ? pack->level_paths() : std::vector<std::string>()) {
    const Result<Level> own = editor().workspace.level_as_edited(path);
    const double near = own ? kinship(level, DesignedLevel(*own, {}, path)) : 0;
    if (near <= best) continue;
    best = near;
    nearest = path;
  }
  if (!nearest.empty() && open_any_file(editor(), nearest)) return;

  const std::string folder = folder_of(collection_.runs().back()->file);
  Document& document =
      editor().workspace.open_untitled(flattened(level.stage->level), folder).document;
  document.pin_assets(level.stage->assets);
  document.set_assets(level.stage->assets);
}

void RunsReview::watch(const PlayerRun& run, const Death* death) {
  const Document& document = *editor().document();
  PlayOptions options{.log = run.log};
  if (run.level->hash != play_hash(document.level(), document.assets()))
    options.as_played = dressed_stage(*run.level, document.assets());
  if (death != nullptr) {
    options.examined = death->mark;
  } else {
    options.skip_to = 0;
  }
  watched_ = death;
  editor().frames.defer([this, options] { host_.start(options); });
}

void RunsReview::watch_next(std::span<const ShownDeath> deaths) {
  auto next = std::ranges::find(deaths, watched_, &ShownDeath::death);
  if (next != deaths.end()) ++next;
  if (next == deaths.end()) next = deaths.begin();
  watch(*next->run, next->death);
}

}  // namespace kasuri
