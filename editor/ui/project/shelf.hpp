#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>

#include "editor/ui/project/project.hpp"

namespace kasuri::forms {

/// The game's pictures, sounds and fonts, as tiles. A click says where one is used and offers uses
/// for it, and one can be dragged out.
class Shelf {
 public:
  explicit Shelf(Project& project) : project_(project) {}

  /// Gives the file that was dragged out and let go on this frame, if one was.
  std::optional<std::string> draw();

  /// Forgets the previews of files that have changed.
  void poll();

 private:
  struct Preview {
    std::optional<FileStamp> stamp;
    ImTextureID picture{};
    std::string detail;  ///< Its size, or its trouble.
    bool is_sound = true;
  };

  const Preview& preview_of(const std::string& path, FileKind kind);
  void draw_face_of_tile(const std::string& path, const ProjectFile& file);
  void draw_file_menu(const std::string& path, const ProjectFile& file);
  void draw_uses(const std::string& path, const ProjectFile& file);
  void listen_to(const std::string& path);
  bool is_heard(const std::string& path) const;

  Project& project_;
  std::map<std::string, Preview> previews_;
  std::string heard_path_;
  std::weak_ptr<const std::string> heard_;
};

/// Gives a file its most likely use at the project's spot.
void use_at_spot(Project& project, const std::string& file);

}  // namespace kasuri::forms
