#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "editor/ui/forms/form.hpp"
#include "runtime/player/playlist.hpp"

namespace kasuri::forms {

/// The part of a game that is being looked at.
struct Spot {
  enum class Kind { game, hud, level, card, screen };

  Kind kind = Kind::game;
  std::size_t index = 0;            ///< Of a level, or of a card that is a screen of its own.
  CardWhen when = CardWhen::title;  ///< Of a screen that every game has.

  friend bool operator==(const Spot&, const Spot&) = default;
};

/// A picture, a sound or a font that the game uses, or that is in its folder.
struct ProjectFile {
  FileKind kind = FileKind::none;
  std::vector<std::size_t> levels;  ///< Those that use it.
  bool in_face = false;

  bool is_used() const { return in_face || !levels.empty(); }
};

/// What the parts of the project's page share. It needs an open pack.
class Project {
 public:
  explicit Project(Editor& shared) : editor(shared) {}

  Editor& editor;
  Spot spot;
  std::size_t level = 0;  ///< The one that previews are of, and that Play begins at.
  std::optional<std::size_t> hud_item;
  Memory memory;

  PackDocument& pack() const { return *editor.workspace.pack(); }
  const Face& face() const { return *pack().face(); }
  std::size_t level_count() const { return pack().pack().levels.size(); }

  /// Brings what is known of the levels and files up to date, and keeps the spot on something that
  /// exists. Call it before drawing.
  void follow();

  /// Looks for files that have come, gone or changed.
  void poll();

  /// Runs between frames, if the same pack is still open.
  void later(std::function<void()> action) const;
  Tie tie() const;

  /// A level as its tab has it, or else as its file does.
  const Level& level_at(std::size_t index) const;
  std::string level_name(std::size_t index) const;
  const Document* open_document(std::size_t index) const;
  void open_level(std::size_t index) const;

  /// What a player sees of the level that previews are of.
  Vec2 view_size() const;

  /// Differs whenever level_at() does.
  std::string level_edition(std::size_t index) const;

  /// A level as the player takes it.
  Result<Playlist::Entry> playable(std::size_t index, AssetLoader& loader) const;

  /// The pack as the player takes it, with these levels.
  Playlist playlist(std::vector<Playlist::Entry> levels) const;

  /// It lasts for this frame. All are of one size.
  ImTextureID level_picture(std::size_t index);

  /// The place in `cards` of the spot's card: the end, if a screen has none yet.
  std::optional<std::size_t> card_index() const;

  /// Sets a key of the spot's card, or of the title screen's where it has none.
  void set_card_key(const std::string& key, const Value& value);

  /// Imports a file for the face, and gives its path from the pack. A failure is logged.
  std::optional<std::string> bring(const std::string& file, FileKind kind) const;

  const std::map<std::string, ProjectFile>& files() const { return files_; }  ///< By absolute path.
  const std::vector<std::string>& counters() const { return counters_; }
  bool has_library() const { return has_library_; }
  const std::vector<Problem>& problems() const { return problems_; }
  std::vector<const Problem*> problems_at(const Spot& where) const;

  /// Where a place in the pack is edited.
  Spot spot_of(const Place& place) const;

 private:
  struct Thumbnail {
    std::string edition;
    ImTextureID texture{};
  };

  /// Returns whether all have been read. A long pack takes many frames.
  bool read_some_levels();
  void take_stock();

  std::uint64_t pack_id_ = 0;
  std::string stock_edition_;
  std::vector<std::string> folder_files_;
  std::map<std::string, ProjectFile> files_;
  std::vector<std::string> counters_;
  bool has_library_ = false;
  std::vector<Problem> problems_;
  std::map<std::string, Thumbnail> thumbnails_;
};

/// What the editor calls a screen or a card.
const char* screen_title(CardWhen when);

}  // namespace kasuri::forms
