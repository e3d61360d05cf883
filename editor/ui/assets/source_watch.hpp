#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>

#include "editor/exchange/art/art_type.hpp"
#include "editor/system/disk.hpp"
#include "editor/system/job.hpp"
#include "editor/ui/editor.hpp"

namespace kasuri {

/// Keeps the current level's types up with the art files that they were made from.
class SourceWatch {
 public:
  explicit SourceWatch(Editor& editor) : editor_(editor) {}
  ~SourceWatch();
  SourceWatch(const SourceWatch&) = delete;
  SourceWatch& operator=(const SourceWatch&) = delete;

  /// Looks at the files. Call it about twice a second.
  void poll();

  /// Takes in art that has been read. Call it on every frame.
  void update();

 private:
  using Stamps = std::map<std::string, std::optional<FileStamp>>;

  /// A type's name and the whole path of its source.
  using Subject = std::pair<std::string, std::string>;

  struct Watched {
    std::optional<Stamps> read;  ///< Of its files when they were last read.
    Stamps seen;                 ///< At the last look.
    std::string trouble;         ///< What was last said to be wrong with it.
  };

  struct LevelWatch {
    std::map<Subject, Watched> types;

    /// The sheets that updates have written, and that the level has never had while it was saved.
    std::set<std::string> passing_sheets;
    std::set<std::string> used_sheets;
    std::uint64_t revision = 0;  ///< Of the level, when it had `used_sheets`.
  };

  struct Reading {
    std::uint64_t document = 0;
    Subject subject;
    Value type;
    std::string folder;
    Stamps stamps;
  };

  static bool is_due(Watched& watched, const std::string& source);
  void start(const Document& document, const Subject& subject, const Stamps& stamps);
  void take(Document& document, const Result<sprites::ArtType>& art);
  void note_sheets_in_use();
  void remove_passing_sheets(const LevelWatch& watch) const;

  Editor& editor_;
  std::map<std::uint64_t, LevelWatch> levels_;
  Reading reading_;
  Job<Result<sprites::ArtType>> job_;
};

}  // namespace kasuri
