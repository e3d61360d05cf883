#pragma once

#include <map>
#include <optional>

#include "editor/document/document.hpp"
#include "editor/system/disk.hpp"
#include "editor/system/job.hpp"
#include "runtime/media/media_check.hpp"

namespace kasuri {

/// Keeps a document's assets loaded and its problems known, by work in the background.
class LiveCheck {
 public:
  /// Takes in finished work, and starts more if the level has changed. Returns whether the problems
  /// or the assets did.
  bool update(Document& document);

  /// Whether update() has more to come.
  bool busy() const { return job_.active() || decoding_.active(); }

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
    MediaTroubles media;
    bool awaits_decoding = false;
    bool assets_changed = false;
    std::vector<Problem> problems;
    std::size_t errors = 0;
    std::size_t warnings = 0;
  };

  static Task<Findings> examine(Findings known, Assets pinned);

  Findings findings_;
  Job<Findings> job_;

  /// Long music takes seconds to decode, and the problems of an edit must not wait for that.
  Job<MediaTroubles> decoding_;
  std::optional<MediaTroubles> decoded_;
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
