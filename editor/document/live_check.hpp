#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>

#include "editor/document/background_jobs.hpp"
#include "editor/document/disk.hpp"
#include "editor/document/document.hpp"

namespace kasuri {

/// Keeps a document's assets loaded and its problems known, by work on another thread.
class LiveCheck {
 public:
  LiveCheck();

  /// Takes in finished work, and starts more if the level has changed. Returns whether the problems
  /// or the assets did. `wake` is called from the other thread when there is work to take in.
  bool update(Document& document, BackgroundJobs& jobs, const std::function<void()>& wake);

  /// Makes the next update() start again if a file that the level uses has changed.
  void look_at_files(const Document& document);

  /// Errors first, and at most `most_listed`.
  const std::vector<Problem>& problems() const { return findings_.problems; }
  std::size_t errors() const { return findings_.errors; }
  std::size_t warnings() const { return findings_.warnings; }

  /// Whether the problems are those of this very level, so that their places and fixes hold.
  bool is_of(const Level& level) const;

  static constexpr std::size_t most_listed = 300;

 private:
  struct Findings {
    Level level;
    std::string folder;
    Assets assets;
    std::map<std::string, std::optional<FileStamp>> stamps;
    bool assets_changed = false;
    std::vector<Problem> problems;
    std::size_t errors = 0;
    std::size_t warnings = 0;
  };

  static Findings examine(Findings known, const Assets& pinned);

  Findings findings_;
  std::shared_ptr<std::optional<Findings>> arrived_;
  bool waiting_ = false;
  bool files_changed_ = true;
};

/// The index of the object that a problem is about, if it is about one.
std::optional<std::size_t> object_of(const Problem& problem);

/// The type that a problem is about; empty for none.
std::string type_of(const Problem& problem);

/// What a quick fix would do; empty when there is none.
std::string fix_label(const Problem& problem);
Level with_fix(const Level& level, const Problem& problem);

}  // namespace kasuri
