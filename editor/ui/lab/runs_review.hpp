#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "editor/lab/heat_map.hpp"
#include "editor/lab/runs/deaths.hpp"
#include "editor/ui/playtest/play_host.hpp"

namespace kasuri {

struct ShownRun {
  std::shared_ptr<const StudiedRun> study;
  bool old = false;
};

/// It lasts until the next RunsReview::update().
struct ShownDeath {
  const PlayerRun* run = nullptr;
  const Death* death = nullptr;
  bool old = false;
  DeathVerdict verdict = DeathVerdict::dies;
};

/// The playtesters' runs that the editor has been given, and what they say of the level in front.
/// It reads, plays and judges them in the background, and follows every edit.
class RunsReview {
 public:
  explicit RunsReview(PlayHost& host) : host_(host) {}

  Editor& editor() const { return host_.editor(); }

  /// A file, or a folder of them.
  void open(const std::string& path);

  /// Not while a frame is drawn.
  void forget();

  /// Returns whether files have just been taken in.
  bool update();

  /// Those of the level in front that have been played through so far.
  const std::vector<ShownRun>& runs() const { return runs_; }
  const std::vector<ShownDeath>& deaths() const { return deaths_; }  ///< By the stage's clock.
  const DeathCount& count() const { return count_; }
  const HeatMap& heat() const { return heat_; }

  /// How many of its runs are old, be they shown or not.
  std::size_t old_runs() const { return old_runs_; }
  bool shows_old() const { return shows_old_; }
  void show_old(bool shown);

  /// Whether the level plays otherwise than it did in some run that is shown.
  bool differs() const;

  /// Set while there are runs to read or to play through.
  std::optional<Progress> progress() const;
  bool is_judging() const { return judging_.active(); }

  /// Why the level as it is now cannot judge them; empty if it can.
  const std::string& trouble() const { return trouble_; }

  /// One version of each other level that has runs, and how many runs that level has.
  std::vector<std::pair<std::shared_ptr<const PlayedLevel>, std::size_t>> other_levels() const;

  /// Opens the level of the open game that this is a version of, or else a copy as it was played.
  void open_level(const PlayedLevel& level);

  /// Shows a run as it was played: from its start, or paused on one of its deaths.
  void watch(const PlayerRun& run, const Death* death = nullptr);

  /// Watches the one of these deaths that follows the last one watched.
  void watch_next(std::span<const ShownDeath> deaths);

 private:
  using ReadFiles = std::vector<std::pair<std::string, Result<RunsFile>>>;

  /// What was played of the level in one tab.
  struct Kin {
    PlayedLevels versions;

    /// The last of them that the level has been since it was opened. Runs of any other are old.
    std::optional<std::uint64_t> latest;
    std::uint64_t collection = 0;  ///< The revision of the collection that it was sought in.
  };

  struct Judgement {
    std::uint64_t version = 0;
    std::map<std::shared_ptr<const StudiedRun>, std::vector<DeathVerdict>> verdicts;
  };

  /// The revisions of a level, of its files, and of what else a job was given.
  using Stamp = std::tuple<std::uint64_t, std::uint64_t, std::uint64_t>;

  static Task<ReadFiles> read_files(std::vector<std::string> paths);
  static Task<Kin> find_kin(Kin known, PlayedLevels played, std::vector<Level> history,
                            Assets assets, std::string path);
  static Task<Result<Judgement>> judge(StudiedRuns runs, Level level, Assets assets);

  void turn_to(std::uint64_t document);
  bool follow_files();
  void follow_kin(const Document& document);
  void follow_studies();
  void follow_verdicts(const Document& document);
  void list_runs();
  void list_deaths();

  PlayHost& host_;
  RunCollection collection_;
  std::uint64_t collection_revision_ = 1;
  std::vector<std::string> waiting_;
  Job<ReadFiles> reading_;

  std::uint64_t document_ = 0;
  std::map<std::uint64_t, Kin> kin_;  ///< By document.
  Job<Kin> matching_;
  Stamp matched_;

  std::map<std::shared_ptr<const PlayerRun>, std::shared_ptr<const StudiedRun>> studies_;
  PlayerRuns unstudied_;
  Job<StudiedRuns> studying_;

  Job<Result<Judgement>> judging_;
  Stamp judged_;
  std::optional<Judgement> judgement_;
  std::string trouble_;

  bool shows_old_ = true;
  std::size_t old_runs_ = 0;
  std::vector<ShownRun> runs_;
  std::uint64_t runs_revision_ = 1;
  std::vector<ShownDeath> deaths_;
  DeathCount count_;
  HeatMap heat_;
  const Death* watched_ = nullptr;  ///< Only to compare with.
};

/// The lab's, for other panels.
RunsReview& runs_review_of(Editor& editor);

}  // namespace kasuri
