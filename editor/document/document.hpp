#pragma once

#include <cstdint>
#include <set>
#include <string>

#include "editor/document/edited.hpp"
#include "editor/document/layout.hpp"
#include "shared/format/assets.hpp"
#include "shared/level/level.hpp"

namespace kasuri {

extern template class Edited<Level>;

/// A level being edited, with its libraries' entries in it. Only its own part is saved, and undo
/// takes back no more of a library than this level's own edits. See OpenLibraries.
class Document final : public Edited<Level> {
 public:
  using Edited::Edited;

  /// The level as it shows now, with any gesture in progress.
  const Level& level() const { return value(); }

  /// The level without the gesture in progress.
  const Level& settled_level() const { return settled_value(); }

  /// Cached parts and bounds of level()'s objects.
  const Layout& layout() const;

  std::string proposed_path() const override;

  /// The files that the level uses. The editor reads them again when they change.
  const Assets& assets() const { return assets_; }
  std::uint64_t assets_revision() const { return assets_revision_; }
  void set_assets(Assets assets);

  /// Until it has a file, these stand in for the files of their names: a replay's own patterns.
  Assets pinned_assets() const { return path().empty() ? pinned_assets_ : Assets(); }
  void pin_assets(Assets assets) { pinned_assets_ = std::move(assets); }

  /// The type that is picked in the palette; empty for none.
  const std::string& palette_type() const { return palette_type_; }
  void set_palette_type(std::string type) { palette_type_ = std::move(type); }

  /// Hiding and locking last for the session, and are not in the file.
  using Ids = std::set<std::string, std::less<>>;
  const Ids& hidden() const { return hidden_; }
  const Ids& locked() const { return locked_; }
  void set_hidden(const Selection& objects, bool hidden);
  void set_locked(const Selection& objects, bool locked);

  /// Whether the pointer can take an object: it is neither hidden nor locked.
  bool within_reach(const Object& object) const;

 private:
  std::string untitled_name() const override;
  Level after_edit(Level level) const override;
  Level after_reading(Level level) const override;
  Level across_step(const Level& now, const Level& from, const Level& to) const override;
  bool saves_alike(const Level& a, const Level& b) const override;

  Assets assets_;
  Assets pinned_assets_;
  std::uint64_t assets_revision_ = 1;
  std::string palette_type_;
  Ids hidden_;
  Ids locked_;

  mutable Layout layout_;
  mutable std::uint64_t layout_revision_ = 0;
};

}  // namespace kasuri
